import * as z from "zod";
import { known } from "../../../domain/account/protection-view.ts";
import { walletView } from "../../../domain/account/view.ts";
import { entryView } from "../../../domain/books/ledger-view.ts";
import { casinoLink } from "../../../domain/casino-link.ts";
import type { Games } from "../../../domain/games/games.ts";
import { oneOfGames } from "../../../domain/games/schemas.ts";
import { MAX_AMOUNT } from "../../../domain/money.ts";
import { isRefusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { isOurId } from "../../../domain/round.ts";
import { byWallet, newPlayer, playerId, printable, reason, reference } from "../../core/http/account-fields.ts";
import { amount, wholeAmount } from "../../core/http/fields.ts";
import { listOf } from "../../core/http/lists.ts";
import { WHEN_ADMITTING } from "../../core/http/problem.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { playedRound } from "../play/index.ts";
import { ledgerQuery, listLedger } from "./ledger.ts";
import { closeSessions, entryFor, moveMoney } from "./move-money.ts";
import { playerOverview, readPlayer } from "./player.ts";
import { launchUrl, openSession } from "./sessions.ts";
import { readStatement, statementAnswer, statementQuery } from "./statement.ts";
import { walletForStaff } from "./wallets.ts";

const link = z.string().refine(casinoLink, "must be a web address, an app's link or a path, of up to 2,000 characters");

const WALLET_PATH = "/v1/admin/players/{playerId}/wallets/{currency}";

const sessionAnswer = z.object({
  token: z.string(),
  expiresAt: z.iso.datetime(),
  launchUrl: z.string(),
  excluded: z.boolean(),
  suspended: z.boolean(),
});
export type SessionAnswer = z.infer<typeof sessionAnswer>;

const entryAnswer = z.object({ wallet: walletView(), entry: entryView, known });
export type EntryAnswer = z.infer<typeof entryAnswer>;

const sessionTerms = (games: Games) =>
  z.strictObject({
    ...byWallet.shape,
    game: oneOfGames(games).optional(),
    tableId: z.string().refine(isOurId, "must be a table's id").optional(),
    lang: z
      .string()
      .regex(/^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$/, "must be a language, as de or es-MX")
      .max(35)
      .optional(),
    lobbyUrl: link.optional(),
    depositUrl: link.optional(),
  });
export type SessionTerms = z.infer<ReturnType<typeof sessionTerms>>;

const withdrawal = z
  .strictObject({ amount: amount.optional(), all: z.literal(true).optional(), reference })
  .refine((body) => (body.amount === undefined) !== (body.all === undefined), {
    path: ["amount"],
    error: "must be given, or else `all: true`, and not both",
  });

export const staffRoutes = (games: Games): readonly Route[] =>
  underTopic("Sessions and money", [
    route({
      method: "POST",
      path: "/v1/admin/sessions",
      summary: "Get a session token for a player's wallet",
      names: { body: "SessionRequest", answer: "Session" },
      refuses: ["currency-mismatch", "platform-wallet"],
      access: ["cashier"],
      body: sessionTerms(games),
      answer: sessionAnswer,
      async handle(request, runtime) {
        const { playerId, currency, ...options } = request.body;
        const session = await openSession(runtime, staffSender(request), { playerId, currency });
        return isRefusal(session) ? session : { ...session, launchUrl: launchUrl(runtime, session.token, options) };
      },
    }),
    route({
      method: "POST",
      path: `${WALLET_PATH}/deposit`,
      summary: "Move money into a wallet, once for its reference",
      names: { body: "DepositRequest", answer: "TransferAnswer" },
      refuses: ["platform-wallet", "reference-reused", ...WHEN_ADMITTING, "above-maximum"],
      access: ["cashier"],
      params: byWallet,
      body: z.strictObject({ amount, reference }),
      answer: entryAnswer,
      handle: (request, runtime) =>
        moveMoney(runtime, staffSender(request), request.params, { type: "deposit", ...request.body }),
    }),
    route({
      method: "POST",
      path: `${WALLET_PATH}/withdraw`,
      summary: "Move an amount, or all of it, out of a wallet's balance, once for its reference",
      names: { body: "WithdrawRequest" },
      refuses: ["platform-wallet", "reference-reused", "insufficient-funds"],
      access: ["cashier"],
      params: byWallet,
      body: withdrawal,
      answer: entryAnswer,
      handle(request, runtime) {
        const { amount, reference } = request.body;
        const command = { type: "withdraw", reference } as const;
        return moveMoney(
          runtime,
          staffSender(request),
          request.params,
          amount === undefined ? { ...command, amount: "all" } : { ...command, amount },
        );
      },
    }),
    route({
      method: "GET",
      path: `${WALLET_PATH}/references/{reference}`,
      summary: "Read the entry that a reference booked, to learn whether a transfer took place",
      names: { answer: "LedgerEntryAnswer" },
      access: ROLES,
      scoped: "by-player",
      params: byWallet.extend({ reference }),
      answer: z.object({ entry: entryView }),
      async handle({ params }, runtime) {
        const entry = await entryFor(runtime, params, params.reference);
        return entry ? { entry } : refuse("not-found", "Nothing has been booked in this wallet under this reference.");
      },
    }),
    route({
      method: "POST",
      path: `${WALLET_PATH}/adjust`,
      summary: "Book goodwill or a correction against the house, plus or minus",
      names: { body: "AdjustRequest" },
      refuses: ["platform-wallet", "reference-reused", "insufficient-funds", "above-maximum"],
      access: ["operator"],
      params: byWallet,
      body: z.strictObject({
        amount: wholeAmount(-MAX_AMOUNT).refine((value) => value !== 0, "must not be 0"),
        reference,
        reason,
        roundId: printable(64).optional(),
        newPlayer,
      }),
      answer: entryAnswer,
      async handle(request, runtime) {
        const { params, body } = request;
        if (body.roundId !== undefined && !(await playedRound(runtime, body.roundId, params))) {
          return refuseField("roundId", "is not a round that this wallet played");
        }
        return moveMoney(runtime, staffSender(request), params, { type: "adjust", ...body });
      },
    }),
    route({
      method: "POST",
      path: `${WALLET_PATH}/closeSessions`,
      summary:
        "Coins out, and stop the wallet's present tokens from commanding. With a reason, it is a significant event",
      names: { body: "CloseSessionsRequest" },
      access: ["cashier"],
      scoped: "by-player",
      params: byWallet,
      body: z.strictObject({ reason: reason.optional() }),
      answer: z.object({ wallet: walletView() }),
      handle: (request, runtime) => closeSessions(runtime, staffSender(request), request.params, request.body.reason),
    }),
    route({
      method: "GET",
      path: WALLET_PATH,
      summary: "Read a wallet",
      names: { answer: "StaffWalletAnswer" },
      access: ROLES,
      scoped: "by-player",
      params: byWallet,
      answer: z.object({ wallet: walletView(), known }),
      handle: ({ params }, runtime) => walletForStaff(runtime, params),
    }),
    route({
      method: "GET",
      path: `${WALLET_PATH}/ledger`,
      summary: "List a wallet's entries, newest first",
      access: ROLES,
      scoped: "by-player",
      params: byWallet,
      query: ledgerQuery,
      answer: listOf(entryView),
      handle: ({ params, query }, runtime) => listLedger(runtime, params, query, "staff"),
    }),
    route({
      method: "GET",
      path: "/v1/admin/players/{playerId}",
      summary:
        "Read a player's wallets, limits, exclusion and open rounds. `known` is false for an id without a wallet",
      access: ROLES,
      scoped: "by-player",
      params: z.object({ playerId }),
      answer: playerOverview,
      handle: ({ params }, runtime) => readPlayer(runtime, params.playerId),
    }),
    route({
      method: "GET",
      path: `${WALLET_PATH}/statement`,
      summary: "Sum up a wallet's deposits, withdrawals, stakes and wins over a period",
      access: ROLES,
      scoped: "by-player",
      params: byWallet,
      query: statementQuery,
      answer: statementAnswer,
      handle: ({ params, query }, runtime) => readStatement(runtime, params, query),
    }),
  ]);
