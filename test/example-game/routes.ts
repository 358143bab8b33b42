import * as z from "zod";
import { walletView } from "../../domain/account/view.ts";
import { present } from "../../domain/invariant.ts";
import { isRefusal, type Refusal } from "../../domain/refusal.ts";
import { isOurId, NO_SUCH_ROUND, venueIdOf } from "../../domain/round.ts";
import { amount, byId, seeded } from "../../functions/core/http/fields.ts";
import { type Route, route } from "../../functions/core/http/route.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { type Play, play } from "../../functions/features/play/play.ts";
import { venueNow } from "../../functions/features/play/venues.ts";
import { type HighCardCommand, highCardGame, tableIdOf } from "./game.ts";
import { MAX_STAKE } from "./rules.ts";
import { highCardView, viewHighCard } from "./view.ts";

const answer = z.object({ wallet: walletView(), round: highCardView });

async function send(
  runtime: Runtime,
  request: Play,
  command: HighCardCommand,
  roundId?: string,
): Promise<z.infer<typeof answer> | Refusal> {
  const venueId = tableIdOf(request.caller);
  if (roundId !== undefined && !(isOurId(roundId) && venueIdOf(roundId) === venueId)) return NO_SUCH_ROUND;
  const played = await play(runtime, request, highCardGame, { venueId, roundId, notFound: null }, command);
  if (isRefusal(played)) return played;
  const round = present(played.round, "the round");
  return { wallet: played.wallet, round: viewHighCard(round.state, round, request.caller) };
}

export const highCardRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/high-card/table",
    summary: "Read the caller's open round, and the commitment of the next",
    access: "player",
    answer: z.object({ nextCommitment: z.string().nullable(), round: highCardView.nullable() }),
    polled: true,
    async handle({ caller, receivedAt }, runtime) {
      const { venue, round } = await venueNow(runtime, highCardGame, tableIdOf(caller), receivedAt);
      return {
        nextCommitment: venue.state.next?.commitment ?? null,
        round: round && viewHighCard(round.state, round, caller),
      };
    },
  }),
  route({
    method: "POST",
    path: "/v1/high-card/table/bet",
    summary: "Take the stake and deal the caller a card",
    access: "player",
    body: z.strictObject({ stake: amount.max(MAX_STAKE), ...seeded }),
    answer,
    handle: (request, runtime) => send(runtime, request, { type: "bet", ...request.body }),
  }),
  route({
    method: "POST",
    path: "/v1/high-card/rounds/{id}/showDown",
    summary: "Turn the dealer's card, and settle",
    access: "player",
    params: byId,
    answer,
    handle: (request, runtime) => send(runtime, request, { type: "showDown" }, request.params.id),
  }),
];
