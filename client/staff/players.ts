import { type CommandOptions, type Connection, path } from "../connection.ts";
import type * as Api from "../shapes.ts";
import type { Command, Why } from "./command.ts";

/** `reference` is the operator's own id for the transfer, which then happens once for ever. */
export type Transfer = { amount: number; reference: string };
export type Withdrawal = Transfer | { all: true; reference: string };
/** Confirms an id that has no wallet, and is easily mistaken for a known player's. */
type NewPlayer = { newPlayer?: boolean | undefined };
export type Adjustment = Transfer & NewPlayer & { reason: string; roundId?: string };
/** `stake` is that of each round, and `expiresAt` a time with its zone. A `reference` grants once to a player. */
export type GrantTerms = Why &
  NewPlayer & { game: string; count: number; stake: number; expiresAt: string; reference: string };

export interface PlayerCalls {
  createSession(terms: Api.SessionTerms, options?: CommandOptions): Promise<Api.SessionAnswer>;
  /** With a `reason` it is a significant event. */
  closeSessions(wallet: Api.WalletId, options?: CommandOptions & Partial<Why>): Promise<{ wallet: Api.Wallet }>;
  deposit: Command<Api.WalletId, Transfer, Api.EntryAnswer>;
  withdraw: Command<Api.WalletId, Withdrawal, Api.EntryAnswer>;
  adjust: Command<Api.WalletId, Adjustment, Api.EntryAnswer>;
  /** Fails with `not-found` if the reference has booked nothing. */
  reference(wallet: Api.WalletId, reference: string): Promise<{ entry: Api.LedgerEntry }>;
  wallet(wallet: Api.WalletId): Promise<{ wallet: Api.Wallet; known: boolean }>;
  ledger(wallet: Api.WalletId, query?: Api.PageQuery & Api.PeriodQuery): Promise<Api.Page<Api.LedgerEntry>>;
  statement(wallet: Api.WalletId, query?: Api.PeriodQuery): Promise<Api.StatementAnswer>;

  /** Answers for any id: see `known`. */
  player(playerId: string): Promise<Api.PlayerOverview>;
  rounds(playerId: string, query?: Api.RoundsQuery & { currency?: Api.Currency }): Promise<Api.Page<Api.PlayedRound>>;
  protection(playerId: string): Promise<Api.PlayerProtection>;
  setLimit: Command<Api.WalletId, Api.LimitTerms & Why & NewPlayer, Api.ProtectedAnswer & { known: boolean }>;
  exclude: Command<string, Api.ExclusionTerms & Why & NewPlayer, Api.PlayerProtection>;
  suspend: Command<string, Why & NewPlayer, Api.PlayerProtection>;
  reinstate: Command<string, Why & NewPlayer, Api.PlayerProtection>;

  /** A player's unfinished grants. */
  freeRounds(playerId: string): Promise<{ items: Api.Grant[] }>;
  grantFreeRounds: Command<Api.WalletId, GrantTerms, { grant: Api.Grant }>;
  cancelFreeRounds: Command<string, Why, { grant: Api.Grant }>;
}

const ofPlayer = (playerId: string): string => path`/admin/players/${playerId}`;
const ofWallet = ({ playerId, currency }: Api.WalletId): string => ofPlayer(playerId) + path`/wallets/${currency}`;

export const playerCalls = ({ get, post }: Connection): PlayerCalls => ({
  createSession: ({ playerId, currency, game, tableId, lang, lobbyUrl, depositUrl }, options) =>
    post("/admin/sessions", { playerId, currency, game, tableId, lang, lobbyUrl, depositUrl }, options),
  closeSessions: async (wallet, { reason, ...options } = {}) =>
    post(`${ofWallet(wallet)}/closeSessions`, { reason }, options),
  deposit: async (wallet, terms, options) => post(`${ofWallet(wallet)}/deposit`, terms, options),
  withdraw: async (wallet, terms, options) => post(`${ofWallet(wallet)}/withdraw`, terms, options),
  adjust: async (wallet, terms, options) => post(`${ofWallet(wallet)}/adjust`, terms, options),
  // A reference can be any text, and not all text survives in a path.
  reference: async (wallet, reference) => get(`${ofWallet(wallet)}/references/-`, { reference }),
  wallet: async (wallet) => get(ofWallet(wallet)),
  ledger: async (wallet, query) => get(`${ofWallet(wallet)}/ledger`, query),
  statement: async (wallet, query) => get(`${ofWallet(wallet)}/statement`, query),

  player: async (playerId) => get(ofPlayer(playerId)),
  rounds: async (playerId, query) => get(`${ofPlayer(playerId)}/rounds`, query),
  protection: async (playerId) => get(`${ofPlayer(playerId)}/protection`),
  setLimit: async ({ playerId, currency }, terms, options) =>
    post(`${ofPlayer(playerId)}/setLimit`, { ...terms, currency }, options),
  exclude: async (playerId, terms, options) => post(`${ofPlayer(playerId)}/exclude`, terms, options),
  suspend: async (playerId, why, options) => post(`${ofPlayer(playerId)}/suspend`, why, options),
  reinstate: async (playerId, why, options) => post(`${ofPlayer(playerId)}/reinstate`, why, options),

  freeRounds: async (playerId) => get(`${ofPlayer(playerId)}/free-rounds`),
  grantFreeRounds: ({ playerId, currency }, terms, options) =>
    post("/admin/free-rounds", { ...terms, playerId, currency }, options),
  cancelFreeRounds: async (id, why, options) => post(path`/admin/free-rounds/${id}/cancel`, why, options),
});
