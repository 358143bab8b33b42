import { type ConnectionOptions, connect, path } from "./connection.ts";
import { type DeucesWildClient, deucesWildClient } from "./deuces-wild.ts";
import { type HoldemClient, holdemClient } from "./holdem.ts";
import { type ChooseSeed, randomSeeds } from "./seeding.ts";
import type {
  Advice,
  Games,
  Guest,
  LedgerEntry,
  Page,
  PageQuery,
  PeriodQuery,
  Round,
  RoundsQuery,
  Wallet,
} from "./shapes.ts";

export interface PlayerOptions extends ConnectionOptions {
  token: NonNullable<ConnectionOptions["token"]>;
  /** The default is 128 random bits for each deck. */
  chooseSeed?: ChooseSeed;
}

export interface PlayerClient {
  holdem: HoldemClient;
  deucesWild: DeucesWildClient;
  wallet(): Promise<{ wallet: Wallet }>;
  ledger(query?: PageQuery & PeriodQuery): Promise<Page<LedgerEntry>>;
  rounds(query?: RoundsQuery): Promise<Page<Round>>;
  round(id: string): Promise<{ round: Round }>;
  advice(roundId: string): Promise<Advice>;
  /** The server's time in milliseconds, to compare with a round's `deadline`. */
  now(): number;
}

export const listGames = (options: ConnectionOptions): Promise<Games> => connect(options).get("/games");

/** Starts a play-money session, where the operator allows guests. */
export const createGuest = (options: ConnectionOptions): Promise<Guest> => connect(options).post("/guests");

export function playerClient({ chooseSeed = randomSeeds(), ...options }: PlayerOptions): PlayerClient {
  const connection = connect(options);
  const { get, now } = connection;
  return {
    holdem: holdemClient(connection, chooseSeed),
    deucesWild: deucesWildClient(connection, chooseSeed),
    wallet: () => get("/wallet"),
    ledger: (query) => get("/wallet/ledger", query),
    rounds: (query) => get("/rounds", query),
    round: (id) => get(path`/rounds/${id}`),
    advice: (roundId) => get(path`/rounds/${roundId}/advice`),
    now,
  };
}
