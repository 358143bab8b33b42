import * as z from "zod";
import { walletView } from "../../../domain/account/view.ts";
import { entryView } from "../../../domain/books/ledger-view.ts";
import { refuse } from "../../../domain/refusal.ts";
import { listOf } from "../../core/http/lists.ts";
import { type Route, route, underTopic } from "../../core/http/route.ts";
import { walletNow } from "../play/index.ts";
import { ledgerQuery, listLedger } from "./ledger.ts";
import { openGuest } from "./sessions.ts";
import { readStatement, statementAnswer, statementQuery } from "./statement.ts";

const guestAnswer = z.object({
  token: z.string(),
  playerId: z.string(),
  expiresAt: z.iso.datetime(),
  wallet: walletView(),
});
export type GuestAnswer = z.infer<typeof guestAnswer>;

export const playerRoutes: readonly Route[] = underTopic("Wallet", [
  route({
    method: "POST",
    path: "/v1/guests",
    summary: "Start a play-money session as a new guest",
    topic: "Getting started",
    names: { body: "EmptyRequest", answer: "GuestSession" },
    refuses: ["forbidden", "rate-limited"],
    access: "public",
    answer: guestAnswer,
    async handle(_request, runtime) {
      if (runtime.config.guests) return openGuest(runtime);
      return refuse("forbidden", "Guest play is off. Ask the operator's platform for a session.");
    },
  }),
  route({
    method: "GET",
    path: "/v1/wallet",
    summary: "Read the caller's wallet",
    names: { answer: "WalletAnswer" },
    glossary: async () => (await import("./glossary.ts")).glossary,
    access: "player",
    answer: z.object({ wallet: walletView() }),
    handle: async ({ caller }, runtime) => ({ wallet: await walletNow(runtime, caller) }),
  }),
  route({
    method: "GET",
    path: "/v1/wallet/ledger",
    summary: "List the wallet's entries, newest first",
    names: { answer: "LedgerPage" },
    access: "player",
    query: ledgerQuery,
    answer: listOf(entryView),
    handle: ({ caller, query }, runtime) => listLedger(runtime, caller, query, "player"),
  }),
  route({
    method: "GET",
    path: "/v1/wallet/statement",
    summary: "Sum up the wallet's deposits, withdrawals, stakes and wins over a period",
    names: { answer: "StatementAnswer" },
    access: "player",
    query: statementQuery,
    answer: statementAnswer,
    handle: ({ caller, query }, runtime) => readStatement(runtime, caller, query),
  }),
]);
