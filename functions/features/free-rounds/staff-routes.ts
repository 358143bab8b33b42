import * as z from "zod";
import { account, walletOf } from "../../../domain/account/account.ts";
import { type GrantView, grantsOf, grantView, viewGrant } from "../../../domain/account/free-rounds/view.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { newPlayer, playerId, reason, reference } from "../../core/http/account-fields.ts";
import { amount, byId } from "../../core/http/fields.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { loadStream } from "../../store/streams.ts";
import { cancelFreeRounds, grantFreeRounds, MAX_COUNT } from "./grant.ts";

const grantAnswer = z.object({ grant: grantView });
const answered = (grant: GrantView | Refusal): { grant: GrantView } | Refusal => (isRefusal(grant) ? grant : { grant });

export const staffRoutes: readonly Route[] = underTopic("Free rounds", [
  route({
    method: "POST",
    path: "/v1/admin/free-rounds",
    summary: "Grant free rounds to a transfer wallet, once for each of the player's references",
    names: { body: "GrantRequest", answer: "GrantAnswer" },
    refuses: ["excluded", "suspended", "currency-mismatch", "above-maximum", "platform-wallet", "reference-reused"],
    access: ["operator"],
    body: z.strictObject({
      playerId,
      currency: currencySchema,
      game: z.string().meta({ description: "One whose whole round is played with one stake" }),
      count: z.int().min(1).max(MAX_COUNT),
      stake: amount.meta({ description: "Of each round. At a machine, a coin value times a number of coins" }),
      expiresAt: z.iso.datetime({ offset: true, error: "must be a time with its zone, such as 2027-03-31T22:00:00Z" }),
      reference,
      reason,
      newPlayer,
    }),
    answer: grantAnswer,
    async handle(request, runtime) {
      const terms = { ...request.body, expiresAt: Date.parse(request.body.expiresAt) };
      return answered(await grantFreeRounds(runtime, staffSender(request), terms));
    },
  }),
  route({
    method: "POST",
    path: "/v1/admin/free-rounds/{id}/cancel",
    summary: "Take away the free rounds that are left of a grant. A hand in play finishes",
    refuses: ["not-found", "platform-wallet"],
    access: ["operator"],
    params: byId,
    body: z.strictObject({ reason }),
    answer: grantAnswer,
    handle: async (request, runtime) =>
      answered(await cancelFreeRounds(runtime, staffSender(request), { ...request.params, ...request.body })),
  }),
  route({
    method: "GET",
    path: "/v1/admin/players/{playerId}/free-rounds",
    summary: "List a player's unfinished grants of free rounds",
    names: { answer: "Grants" },
    access: ROLES,
    scoped: "by-player",
    params: z.object({ playerId }),
    answer: z.object({ items: z.array(grantView) }),
    async handle({ params: { playerId } }, runtime) {
      const { state } = await loadStream(runtime.db, account, playerId);
      const items = Object.keys(state.wallets).flatMap((currency) => {
        const wallet = walletOf(state, currency);
        return grantsOf(wallet).map((grant) => viewGrant({ playerId, currency }, wallet, grant, runtime.now()));
      });
      return { items };
    },
  }),
]);
