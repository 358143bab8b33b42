import * as z from "zod";
import { account, walletOf } from "../../../domain/account/account.ts";
import { freeRoundsView, offeredTo } from "../../../domain/account/free-rounds/view.ts";
import { type Route, route } from "../../core/http/route.ts";
import { loadStream } from "../../store/streams.ts";

export const playerRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/free-rounds",
    summary: "List the free rounds that the caller can play now, the first to expire first",
    topic: "Free rounds",
    names: { answer: "FreeRoundsList" },
    access: "player",
    answer: z.object({ items: z.array(freeRoundsView) }),
    async handle({ caller }, runtime) {
      const { state } = await loadStream(runtime.db, account, caller.playerId);
      return { items: offeredTo(walletOf(state, caller.currency), runtime.now()) };
    },
  }),
];
