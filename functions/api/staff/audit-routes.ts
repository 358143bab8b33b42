import * as z from "zod";
import { evidenceSchema } from "../../../domain/audit/evidence.ts";
import { anyRoundView } from "../../../domain/games/all.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, refuseField } from "../../../domain/refusal.ts";
import { evidenceOf } from "../../app/audit/evidence.ts";
import { examineRound } from "../../app/audit/examine.ts";
import { replayOf } from "../../app/audit/replay.ts";
import { replayAnswer } from "../../app/audit/replay-view.ts";
import { voidRound } from "../../app/play/void.ts";
import { historyQuery, listRounds, viewAnyRound } from "../../app/queries/history.ts";
import { listOf } from "../../app/queries/lists.ts";
import { playerId, reason } from "../account-fields.ts";
import { byId } from "../fields.ts";
import { ROLES, type Route, route, staffSender } from "../route.ts";

export const auditRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/players/{playerId}/rounds",
    summary: "List a player's rounds, newest first, each with the `playerSeat` that they had",
    access: ROLES,
    params: z.object({ playerId }),
    query: historyQuery.extend({ currency: currencySchema.optional() }),
    answer: listOf(anyRoundView.and(z.object({ playerSeat: z.int().nullable() }))),
    handle: ({ params, query }, runtime) =>
      listRounds(runtime, { ...query, ...params }, ({ round, seat }) => ({
        ...viewAnyRound(round, "staff"),
        playerSeat: seat,
      })),
  }),
  route({
    method: "POST",
    path: "/v1/admin/rounds/{id}/void",
    summary: "Void a live or settled round: every stake goes back, and every payout is taken back",
    access: ["operator"],
    params: byId,
    body: z.strictObject({
      reason,
      version: z
        .int()
        .positive()
        .optional()
        .meta({ description: "The round's `version` as it was seen. At any other, nothing is voided" }),
    }),
    answer: z.object({ round: anyRoundView }),
    handle: (request, runtime) => voidRound(runtime, staffSender(request), request.params.id, request.body),
  }),
  route({
    method: "GET",
    path: "/v1/admin/rounds/{id}",
    summary: "Replay and verify a round, step by step. A live round shows no hidden card",
    access: ROLES,
    params: byId,
    answer: replayAnswer,
    async handle({ params, receivedAt }, runtime) {
      const examined = await examineRound(runtime, params.id, receivedAt);
      return isRefusal(examined) ? examined : replayOf(runtime, examined);
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/rounds/{id}/evidence",
    summary:
      "Get a finished round's evidence file, for `croupier verify`. It names every player, unless `playerId` asks for the copy of one",
    access: ROLES,
    params: byId,
    query: z.strictObject({ playerId: playerId.optional() }),
    answer: evidenceSchema,
    async handle({ params, query, receivedAt }, runtime) {
      const examined = await examineRound(runtime, params.id, receivedAt);
      if (isRefusal(examined)) return examined;
      const { game, trace } = examined;
      if (query.playerId !== undefined && trace.round && !game.involves(trace.round, query.playerId)) {
        return refuseField("playerId", "had no bet in this round");
      }
      return evidenceOf(examined, query.playerId ?? null, runtime);
    },
  }),
];
