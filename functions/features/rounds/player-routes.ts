import * as z from "zod";
import { evidenceSchema } from "../../../domain/audit/evidence.ts";
import type { AnyRoundView } from "../../../domain/games/built-in.ts";
import type { Games, RegisteredGame } from "../../../domain/games/games.ts";
import { roundViewOf } from "../../../domain/games/schemas.ts";
import { present } from "../../../domain/invariant.ts";
import { PLAY_MONEY } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { NO_SUCH_ROUND, type Round, venueIdOf } from "../../../domain/round.ts";
import { byId } from "../../core/http/fields.ts";
import { listOf } from "../../core/http/lists.ts";
import { type Request, type Route, route, underTopic } from "../../core/http/route.ts";
import type { Runtime } from "../../core/runtime.ts";
import { settingsFor } from "../../core/settings.ts";
import { paidUp, readRound } from "../../core/stored-round.ts";
import { deadlineIn, play, playedRound, type RoundSnapshot, roundHash, roundNow } from "../play/index.ts";
import { owedTo, withOwed } from "../wallets/index.ts";
import { evidenceOf } from "./evidence.ts";
import { historyQuery, listRounds, viewAnyRound } from "./history.ts";

/** The caller's own round, after its clock. Anyone else's is not found. */
async function ownRound(
  runtime: Runtime,
  { caller, params, receivedAt }: Request<"player", { id: string }>,
): Promise<{ game: RegisteredGame; round: RoundSnapshot } | Refusal> {
  const found = await playedRound(runtime, params.id, caller);
  if (!found) return NO_SUCH_ROUND;
  const { game, round } = found;
  return { game, round: await roundNow(runtime, game, round, receivedAt) };
}

/** A casino's confirmation adds no commit to the round, so the hash alone would not show it. */
const versionText = ({ hash, owed = [] }: Pick<AnyRoundView, "hash" | "owed">): string =>
  [hash, ...owed.map(({ transactionId, status }) => transactionId + status)].join();

const adviceAnswer = z.object({
  choices: z.array(z.object({ action: z.string(), positions: z.array(z.int()).optional(), value: z.number() })),
});
export type AdviceAnswer = z.infer<typeof adviceAnswer>;

function advise(game: RegisteredGame, round: Round, playerId: string): AdviceAnswer | Refusal {
  const choices = game.advise(round, playerId);
  return isRefusal(choices) ? choices : { choices };
}

export const playerRoutes = (games: Games): readonly Route[] =>
  underTopic("Rounds", [
    route({
      method: "GET",
      path: "/v1/rounds",
      summary: "List the caller's rounds, newest first",
      names: { answer: "RoundPage" },
      access: "player",
      query: historyQuery(games),
      answer: listOf(roundViewOf(games)),
      handle: ({ caller, query }, runtime) =>
        listRounds(runtime, { ...query, playerId: caller.playerId, currency: caller.currency }, ({ round }) =>
          viewAnyRound(runtime.games, round, caller),
        ),
    }),
    route({
      method: "GET",
      path: "/v1/rounds/{id}",
      summary: "Read one of the caller's rounds",
      names: { answer: "RoundAnswer" },
      access: "player",
      params: byId,
      answer: z.object({ round: roundViewOf(games) }),
      polled: true,
      roundLink: true,
      version: {
        of: ({ round }) => ({ text: versionText(round), until: deadlineIn(round) }),
        async now({ caller, params: { id } }, runtime) {
          const [hash, owed] = await Promise.all([roundHash(runtime, id), owedTo(runtime.db, caller.playerId)]);
          return hash && versionText(withOwed({ id, hash }, owed));
        },
      },
      async handle(request, runtime) {
        const found = await ownRound(runtime, request);
        if (isRefusal(found)) return found;
        const { caller } = request;
        return {
          round: withOwed(viewAnyRound(runtime.games, found.round, caller), await owedTo(runtime.db, caller.playerId)),
        };
      },
    }),
    route({
      method: "GET",
      path: "/v1/rounds/{id}/advice",
      summary: "The exact value of each choice, best first. For real money it is off by default, and recorded when on",
      names: { answer: "Advice" },
      refuses: ["wrong-phase", "not-seated"],
      access: "player",
      params: byId,
      answer: adviceAnswer,
      async handle(request, runtime) {
        const { caller: session, params } = request;
        const found = await ownRound(runtime, request);
        if (isRefusal(found)) return found;
        const { game, round } = found;
        if (session.currency === PLAY_MONEY) return advise(game, round.state, session.playerId);
        if (!settingsFor(runtime, session.platform).realMoneyAdvice)
          return refuse("forbidden", "This operator gives advice for play money only.");
        const notFound = game.outcome(round.state).shared ? NO_SUCH_ROUND : null;
        const address = { venueId: venueIdOf(params.id), roundId: params.id, notFound };
        const played = await play(runtime, request, game, address, { type: "advise" });
        return isRefusal(played) ? played : advise(game, present(played.round, "the round").state, session.playerId);
      },
    }),
    route({
      method: "GET",
      path: "/v1/rounds/{id}/evidence",
      summary: "Get the evidence file of one of the caller's finished rounds. It names no one else",
      refuses: ["wrong-phase"],
      access: "player",
      params: byId,
      answer: evidenceSchema,
      roundLink: true,
      async handle(request, runtime) {
        const found = await ownRound(runtime, request);
        if (isRefusal(found)) return found;
        const stored = await paidUp(runtime, await readRound(runtime.db, found.game, request.params.id));
        return evidenceOf(stored, request.caller.playerId, runtime);
      },
    }),
  ]);
