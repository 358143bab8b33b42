import { type CommandOptions, type Connection, path } from "../connection.ts";
import type * as Api from "../shapes.ts";
import type { Command, Why } from "./command.ts";

export interface TableChange {
  name?: string;
  bettingSeconds?: number;
  actionSeconds?: number;
  /** How long the deal waits for seated players who have yet to bet. Null is not at all. */
  waitSeconds?: number | null;
  limits?: Partial<Api.Table["limits"]>;
}

export interface TableTerms extends TableChange, Partial<Why> {
  name: string;
  currency: Api.Currency;
  seats?: number;
  /** Only these platforms' players can see it and sit at it. */
  platforms?: string[];
}

export type TablesQuery = Api.PageQuery & { currency?: Api.Currency; status?: "open" | "closed" };

export type AllRoundsQuery = Omit<Api.RoundsQuery, "status"> & {
  /** `open` is betting or playing. */
  status?: Api.RoundStatus | "open";
  tableId?: string;
  currency?: Api.Currency;
  platform?: string;
};

export type Switches = { games: Api.GameSwitch[]; play: Api.PlaySwitch };

export interface FloorCalls {
  /** Across players: the open rounds first, and then by their ends, newest first. */
  allRounds(query?: AllRoundsQuery): Promise<Api.Page<Api.ListedRound>>;
  replay(roundId: string): Promise<Api.Replay>;
  /** With `playerId` it is that player's copy, which names no one else. */
  evidence(roundId: string, query?: { playerId?: string | undefined }): Promise<Api.Evidence>;
  /** With the `version` of the round that was seen, a round that has moved on is refused as `round-changed`. */
  voidRound: Command<string, Why & { version?: number | undefined }, { round: Api.Round }>;

  tables(query?: TablesQuery): Promise<Api.Page<Api.Table>>;
  table(id: string): Promise<{ table: Api.Table }>;
  openTable(terms: TableTerms, options?: CommandOptions): Promise<{ table: Api.Table }>;
  changeTable: Command<string, TableChange & Why, { table: Api.Table }>;
  closeTable: Command<string, Why, { table: Api.Table }>;

  games(): Promise<Switches>;
  disableGame: Command<string, Why, Api.GameSwitch>;
  enableGame: Command<string, Why, Api.GameSwitch>;
  disablePlay(why: Why, options?: CommandOptions): Promise<Api.PlaySwitch>;
  enablePlay(why: Why, options?: CommandOptions): Promise<Api.PlaySwitch>;
}

export const floorCalls = ({ get, post }: Connection): FloorCalls => ({
  allRounds: (query) => get("/admin/rounds", query),
  replay: async (roundId) => get(path`/admin/rounds/${roundId}`),
  evidence: async (roundId, query) => get(path`/admin/rounds/${roundId}/evidence`, query),
  voidRound: async (roundId, why, options) => post(path`/admin/rounds/${roundId}/void`, why, options),

  tables: (query) => get("/admin/tables", query),
  table: async (id) => get(path`/admin/tables/${id}`),
  openTable: (terms, options) => post("/admin/tables", terms, options),
  changeTable: async (id, terms, options) => post(path`/admin/tables/${id}/change`, terms, options),
  closeTable: async (id, why, options) => post(path`/admin/tables/${id}/close`, why, options),

  games: () => get("/admin/games"),
  disableGame: async (game, why, options) => post(path`/admin/games/${game}/disable`, why, options),
  enableGame: async (game, why, options) => post(path`/admin/games/${game}/enable`, why, options),
  disablePlay: (why, options) => post("/admin/play/disable", why, options),
  enablePlay: (why, options) => post("/admin/play/enable", why, options),
});
