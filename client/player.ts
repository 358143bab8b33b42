import { type CommandOptions, type ConnectionOptions, connect, path } from "./connection.ts";
import { type DeucesWildClient, deucesWildClient } from "./games/deuces-wild.ts";
import type { HideSeeds } from "./games/holdem-bonus/hide-seeds.ts";
import { type HoldemClient, holdemClient } from "./games/holdem-bonus.ts";
import { type AnyGame, type GameClient, gameClient, type UntypedGame } from "./games/packaged.ts";
import { type ChooseSeed, randomSeeds } from "./seeding.ts";
import type * as Api from "./shapes.ts";
import { watcher } from "./watch.ts";
import { type SocketClass, socketOpener } from "./watch-socket.ts";

export interface PlayerOptions extends ConnectionOptions {
  token: NonNullable<ConnectionOptions["token"]>;
  /** The default is 128 random bits for each deck. */
  chooseSeed?: ChooseSeed;
  /** Keeps the house from choosing a shared table's deck. The table must be watched, since that is what reveals the seed. */
  hideSeeds?: HideSeeds;
  /** For `watch`. The default is the global one, which Node 20 lacks: pass that of `ws`. With none, or null, it polls. */
  WebSocket?: SocketClass | null;
}

export interface PlayerClient {
  holdem: HoldemClient;
  deucesWild: DeucesWildClient;
  /** A package's game. For its own types, give that of the package's default export: `game<typeof dice>("dice")`. */
  game<Game extends AnyGame = UntypedGame>(id: string): GameClient<Game>;
  wallet(): Promise<{ wallet: Api.Wallet }>;
  ledger(query?: Api.PageQuery & Api.PeriodQuery): Promise<Api.Page<Api.LedgerEntry>>;
  rounds(query?: Api.RoundsQuery): Promise<Api.Page<Api.Round>>;
  round(id: string): Promise<{ round: Api.Round }>;
  advice(roundId: string): Promise<Api.Advice>;
  evidence(roundId: string): Promise<Api.Evidence>;
  statement(query?: Api.PeriodQuery): Promise<Api.StatementAnswer>;
  /** Those that can be played now, the first to expire first. */
  freeRounds(): Promise<{ items: Api.FreeRounds[] }>;
  protection(): Promise<Api.ProtectionAnswer>;
  setLimit(terms: Api.LimitTerms, options?: CommandOptions): Promise<Api.ProtectedAnswer>;
  exclude(terms: Api.ExclusionTerms, options?: CommandOptions): Promise<Api.ProtectedAnswer>;
  /** The server's time in milliseconds, to compare with a round's `deadline`. */
  now(): number;
}

/** With a player's `token`, that player's games. The stakes are those of `currency`, else of the token's, else of EUR. */
export const listGames = ({
  currency,
  ...options
}: ConnectionOptions & { currency?: Api.Currency | undefined }): Promise<Api.Games> =>
  connect(options).get("/games", { currency });

/** Starts a play-money session, where the operator allows guests. */
export const createGuest = (options: ConnectionOptions): Promise<Api.Guest> => connect(options).post("/guests");

export function playerClient(options: PlayerOptions): PlayerClient {
  const { chooseSeed = randomSeeds(), WebSocket = (globalThis as { WebSocket?: SocketClass }).WebSocket } = options;
  const connection = connect(options);
  const watches = watcher(connection, socketOpener(connection, WebSocket));
  const { get, post, now } = connection;
  return {
    holdem: holdemClient(connection, chooseSeed, watches, options.hideSeeds),
    deucesWild: deucesWildClient(connection, chooseSeed, watches),
    game: <Game extends AnyGame>(id: string) =>
      gameClient(id, connection, chooseSeed, watches) as unknown as GameClient<Game>,
    wallet: () => get("/wallet"),
    ledger: (query) => get("/wallet/ledger", query),
    rounds: (query) => get("/rounds", query),
    round: async (id) => get(path`/rounds/${id}`),
    advice: async (roundId) => get(path`/rounds/${roundId}/advice`),
    evidence: async (roundId) => get(path`/rounds/${roundId}/evidence`),
    statement: (query) => get("/wallet/statement", query),
    freeRounds: () => get("/free-rounds"),
    protection: () => get("/protection"),
    setLimit: (terms, options) => post("/protection/setLimit", terms, options),
    exclude: (terms, options) => post("/protection/exclude", terms, options),
    now,
  };
}
