import type { Street } from "../../domain/games/holdem-bonus/rules.ts";
import type { Change } from "../../functions/features/push/messages.ts";
import type { HoldemAnswer } from "../../functions/games/holdem-bonus/routes.ts";
import { type CommandOptions, type Connection, path } from "../connection.ts";
import { openRound, roundsAfter, versionOfRound } from "../latest-rounds.ts";
import { type ChooseSeed, seeded } from "../seeding.ts";
import type { HoldemRound, Page, PageQuery, Table, TableScene, Wallet } from "../shapes.ts";
import type { Subject, Watch, Watcher, WatchListener } from "../watch.ts";
import { type HideSeeds, hashSeed } from "./holdem-bonus/hide-seeds.ts";
import { revealer } from "./holdem-bonus/revealer.ts";

export type TableUpdate = TableScene & { wallet: Wallet };

/** `seen` is the table as the player last saw it: a read, or the previous command's answer. */
type Move = (seen: TableScene, options?: CommandOptions) => Promise<TableUpdate>;
type MoveWith<Terms> = (seen: TableScene, terms: Terms, options?: CommandOptions) => Promise<TableUpdate>;
type Body = { clientSeed?: string };

export interface HoldemClient {
  tables(query?: PageQuery): Promise<Page<Table>>;
  /** `heads-up` is the player's own, and needs no `join`. */
  table(id: string): Promise<TableScene>;
  /** Follows a table until it is stopped. */
  watch(id: string, listener: WatchListener<TableScene>): Watch;
  /** Follows a page of the lobby. */
  watchTables(listener: WatchListener<Page<Table>>, query?: PageQuery): Watch;
  join: MoveWith<{ seat?: number }>;
  leave: Move;
  /** Keeps the seat, while the deal goes ahead without waiting for it. `sitIn` or any bet ends that. */
  sitOut: Move;
  sitIn: Move;
  /** Sets the totals, replacing any earlier bet. */
  placeAnte: MoveWith<{ ante: number; bonus?: number }>;
  removeBet: Move;
  doubleBet: Move;
  sameBet: Move;
  rebet: MoveWith<{ withBonus?: boolean }>;
  deal: Move;
  /** Names the street that was seen, so that sending it twice cannot bet the next one. */
  bet: Move;
  check: Move;
  fold: Move;
}

const LOBBY = "/holdem/tables";
const tablePath = (id: string): string => path`/holdem/tables/${id}`;

/** The next round is known by its deck. Any other that the scene lacks may be older or newer, and only a read can tell. */
function merge(scene: TableScene, { what, id, view }: Change): TableScene | null {
  if (what !== "round") return { ...scene, table: view as Table };
  const round = view as HoldemRound;
  if (id === scene.lastRound?.id) return { ...scene, lastRound: round };
  const isCurrent = scene.round ? id === scene.round.id : round.fairness.commitment === scene.table.nextCommitment;
  return isCurrent ? { ...scene, ...roundsAfter(scene.lastRound, round) } : null;
}

const tableSubject = (id: string): Subject<TableScene> => ({
  path: tablePath(id),
  versionIn: (scene, change) => (change.what === "round" ? versionOfRound(scene, change.id) : scene.table.version),
  merge: id === "heads-up" ? undefined : merge,
  // A seat's idle clock stands still while it has a bet.
  deadlines: ({ table, round }) => [round?.deadline, round?.seats.some(({ you }) => you) ? null : table.idleAt],
  pollMs: id === "heads-up" ? 5000 : 1000,
});

const lobbySubject = (query?: PageQuery): Subject<Page<Table>> => ({
  path: LOBBY,
  query,
  versionIn: ({ items }, change) => items.find(({ id }) => id === change.id)?.version,
  deadlines: () => [],
  pollMs: 5000,
  gapMs: 2000,
});

export function holdemClient(
  connection: Connection,
  chooseSeed: ChooseSeed,
  watcher: Watcher,
  hideSeeds?: HideSeeds,
): HoldemClient {
  const { get, post } = connection;
  const reveals = hideSeeds && revealer(connection, chooseSeed, hideSeeds);

  async function withSeedHidden({ table }: TableScene, body: Body): Promise<object> {
    const { clientSeed, ...rest } = body;
    if (!hideSeeds || !clientSeed || table.rules !== "multiplayer") return body;
    return { ...rest, seedHash: await hashSeed(hideSeeds, clientSeed) };
  }

  const send = (seen: TableScene, to: string, body: Body, options?: CommandOptions): Promise<TableUpdate> =>
    watcher.command(tablePath(seen.table.id), async () => {
      const answer = await post<HoldemAnswer>(to, await withSeedHidden(seen, body), options);
      const { wallet, table, round } = (await reveals?.after(answer)) ?? answer;
      return { wallet, table, ...roundsAfter(seen.lastRound, round) };
    });
  const atTable = (seen: TableScene, command: string, body: object, options?: CommandOptions): Promise<TableUpdate> =>
    send(seen, path`/holdem/tables/${seen.table.id}/${command}`, body, options);

  const stake = (seen: TableScene, command: string, terms: object, options?: CommandOptions): Promise<TableUpdate> => {
    const commitment = seen.round?.fairness.commitment ?? seen.table.nextCommitment;
    return atTable(seen, command, { ...terms, ...seeded(commitment, chooseSeed) }, options);
  };

  const inRound =
    (command: string, bodyOf: (round: NonNullable<TableScene["round"]>) => object): Move =>
    async (seen, options) => {
      const round = openRound(seen);
      return send(seen, path`/holdem/rounds/${round.id}/${command}`, bodyOf(round), options);
    };
  // Before the deal no street is being decided, and the server says so.
  const onStreet = ({ street }: { street: Street | null }): object => ({ street: street ?? "flop" });

  return {
    tables: (query) => get(LOBBY, query),
    table: async (id) => get(tablePath(id)),
    watch(id, listener) {
      const start = (each: WatchListener<TableScene>): Watch => watcher.watch(tableSubject(id), each);
      return reveals ? reveals.watch(id, listener, start) : start(listener);
    },
    watchTables: (listener, query) => watcher.watch(lobbySubject(query), listener),
    join: (seen, terms, options) => atTable(seen, "join", terms, options),
    leave: (seen, options) => atTable(seen, "leave", {}, options),
    sitOut: (seen, options) => atTable(seen, "sitOut", {}, options),
    sitIn: (seen, options) => atTable(seen, "sitIn", {}, options),
    placeAnte: (seen, terms, options) => stake(seen, "placeAnte", terms, options),
    removeBet: (seen, options) => atTable(seen, "removeBet", {}, options),
    doubleBet: (seen, options) => atTable(seen, "doubleBet", {}, options),
    sameBet: (seen, options) => stake(seen, "sameBet", {}, options),
    rebet: (seen, terms, options) => stake(seen, "rebet", terms, options),
    deal: inRound("deal", ({ fairness }) => ({ clientSeed: chooseSeed(fairness.commitment) })),
    bet: inRound("bet", onStreet),
    check: inRound("check", onStreet),
    fold: inRound("fold", () => ({})),
  };
}
