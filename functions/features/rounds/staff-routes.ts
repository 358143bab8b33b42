import * as z from "zod";
import { evidenceSchema } from "../../../domain/audit/evidence.ts";
import type { Games } from "../../../domain/games/games.ts";
import { roundViewOf } from "../../../domain/games/schemas.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, refuseField } from "../../../domain/refusal.ts";
import { playerId, reason } from "../../core/http/account-fields.ts";
import { byId } from "../../core/http/fields.ts";
import { listOf } from "../../core/http/lists.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { allRoundsQuery, listAllRounds, listedRound } from "./all-rounds.ts";
import { evidenceOf } from "./evidence.ts";
import { examineRound } from "./examine.ts";
import { historyQuery, listRounds, viewAnyRound } from "./history.ts";
import { replayOf } from "./replay.ts";
import { replayAnswer } from "./replay-view.ts";
import { voidRound } from "./void.ts";

export const staffRoutes = (games: Games): readonly Route[] =>
  underTopic("Rounds", [
    route({
      method: "GET",
      path: "/v1/admin/players/{playerId}/rounds",
      summary: "List a player's rounds, newest first, each with the `playerSeat` that they had",
      names: { answer: "PlayerRoundPage" },
      access: ROLES,
      scoped: "by-player",
      params: z.object({ playerId }),
      query: historyQuery(games).extend({ currency: currencySchema.optional() }),
      answer: listOf(roundViewOf(games).and(z.object({ playerSeat: z.int().nullable() }))),
      handle: ({ params, query }, runtime) =>
        listRounds(runtime, { ...query, ...params }, ({ round, seat }) => ({
          ...viewAnyRound(runtime.games, round, "staff"),
          playerSeat: seat,
        })),
    }),
    route({
      method: "POST",
      path: "/v1/admin/rounds/{id}/void",
      summary: "Void a live or settled round: every stake goes back, and every payout is taken back",
      names: { body: "VoidRequest" },
      refuses: ["already-voided", "wrong-phase", "round-changed"],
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
      answer: z.object({ round: roundViewOf(games) }),
      handle: (request, runtime) => voidRound(runtime, staffSender(request), request.params.id, request.body),
    }),
    route({
      method: "GET",
      path: "/v1/admin/rounds/{id}",
      summary: "Replay and verify a round, step by step. A live round shows no hidden card",
      access: ROLES,
      scoped: "by-handler",
      params: byId,
      answer: replayAnswer(games),
      async handle({ caller, params, receivedAt }, runtime) {
        const examined = await examineRound(runtime, params.id, receivedAt, caller.scope);
        return isRefusal(examined) ? examined : replayOf(runtime, examined, caller.scope);
      },
    }),
    route({
      method: "GET",
      path: "/v1/admin/rounds/{id}/evidence",
      summary:
        "Get a finished round's evidence file, for `croupier verify`. It names every player, unless `playerId` asks for the copy of one. A casino's staff get their own player's copy of a round that had others too",
      refuses: ["wrong-phase"],
      access: ROLES,
      scoped: "by-handler",
      params: byId,
      query: z.strictObject({ playerId: playerId.optional() }),
      answer: evidenceSchema,
      async handle({ caller, params, query, receivedAt }, runtime) {
        const examined = await examineRound(runtime, params.id, receivedAt, caller.scope);
        if (isRefusal(examined)) return examined;
        const { game, trace, onlyPlayers } = examined;
        const reader = query.playerId ?? onlyPlayers?.[0] ?? null;
        const isStranger = (id: string): boolean =>
          onlyPlayers ? !onlyPlayers.includes(id) : !!trace.round && !game.involves(trace.round, id);
        if (reader !== null && isStranger(reader)) return refuseField("playerId", "had no bet in this round");
        return evidenceOf(examined, reader, runtime);
      },
    }),
    route({
      method: "GET",
      path: "/v1/admin/rounds",
      summary: "List the rounds of all players: the open ones, and then the others by their end, newest first",
      names: { answer: "ListedRoundPage" },
      glossary: () => ({
        names: {
          ListedRoundPageItem: "ListedRound",
          PlayerRoundPageItem: "PlayerRound",
          ReplayRound: "Round",
        },
      }),
      access: ROLES,
      scoped: "by-handler",
      query: allRoundsQuery(games),
      answer: listOf(listedRound(games)),
      handle: ({ caller, query }, runtime) => listAllRounds(runtime, query, caller.scope),
    }),
  ]);
