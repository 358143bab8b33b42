import { type CommandOptions, type Connection, path } from "../connection.ts";
import { openRound, roundsAfter, versionOfRound } from "../latest-rounds.ts";
import { type ChooseSeed, seeded } from "../seeding.ts";
import type { GameTable, PackageRound, Wallet } from "../shapes.ts";
import type { Watch, Watcher, WatchListener } from "../watch.ts";

interface GameTypes {
  view: unknown;
  bet: unknown;
  actions: unknown;
}

interface Untyped extends GameTypes {
  view: Record<string, unknown>;
  bet: Record<string, unknown>;
  actions: Record<string, Record<string, unknown>>;
}

/** The type of what `defineGame` returns. */
export interface AnyGame {
  types?: GameTypes;
}
export interface UntypedGame {
  types?: Untyped;
}
type TypesOf<Game extends AnyGame> = NonNullable<Game["types"]>;
type ActionsOf<Game extends AnyGame> = TypesOf<Game>["actions"];

export type GameRound<Game extends AnyGame = UntypedGame> = Omit<PackageRound, "view" | "actions"> & {
  view: TypesOf<Game>["view"];
  actions: (keyof ActionsOf<Game> & string)[];
};

export interface GameScene<Game extends AnyGame = UntypedGame> {
  wallet: Wallet;
  table: GameTable;
  /** The open round. */
  round: GameRound<Game> | null;
  lastRound: GameRound<Game> | null;
}

/** `seen` is the table as the player last saw it: a read, or the previous command's answer. */
export interface GameClient<Game extends AnyGame = UntypedGame> {
  table(): Promise<GameScene<Game>>;
  /** Follows the table until it is stopped. */
  watch(listener: WatchListener<GameScene<Game>>): Watch;
  bet(
    seen: GameScene<Game>,
    bet: ({ stake: number } | { freeRound: string }) & TypesOf<Game>["bet"],
    options?: CommandOptions,
  ): Promise<GameScene<Game>>;
  /** Acts only on the turn that was seen. */
  act<Action extends keyof ActionsOf<Game> & string>(
    seen: GameScene<Game>,
    action: Action,
    fields?: ActionsOf<Game>[Action],
    options?: CommandOptions,
  ): Promise<GameScene<Game>>;
}

export function gameClient(
  id: string,
  { get, post }: Connection,
  chooseSeed: ChooseSeed,
  watcher: Watcher,
): GameClient {
  const base = path`/games/${id}`;
  const table = `${base}/table`;
  const send = (seen: GameScene, to: string, body: object, options?: CommandOptions): Promise<GameScene> =>
    watcher.command(table, async () => {
      const { round, ...rest } = await post<Omit<GameScene, "lastRound">>(base + to, body, options);
      return { ...rest, ...roundsAfter(seen.lastRound, round) };
    });

  return {
    table: () => get(table),
    watch: (listener) =>
      watcher.watch<GameScene>(
        {
          path: table,
          versionIn: (scene, change) =>
            change.what === "round" ? versionOfRound(scene, change.id) : scene.table.version,
          deadlines: ({ round }) => [round?.deadline],
          pollMs: 5000,
          hasWallet: true,
        },
        listener,
      ),
    bet: (seen, bet, options) =>
      send(seen, "/bet", { ...bet, ...seeded(seen.table.nextCommitment, chooseSeed) }, options),
    async act(seen, action, fields, options) {
      const { id: roundId, turn } = openRound(seen);
      return send(seen, path`/rounds/${roundId}/${action}`, { ...fields, turn }, options);
    },
  };
}
