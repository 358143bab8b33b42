import type { DeucesWildAnswer } from "../../functions/games/deuces-wild/routes.ts";
import { type CommandOptions, type Connection, path } from "../connection.ts";
import { openRound, roundsAfter, versionOfRound } from "../latest-rounds.ts";
import { type ChooseSeed, seeded } from "../seeding.ts";
import type { CoinValue, MachineScene, Wallet } from "../shapes.ts";
import type { Subject, Watch, Watcher, WatchListener } from "../watch.ts";

export type MachineUpdate = MachineScene & { wallet: Wallet };

/** `seen` is the machine as the player last saw it: a read, or the previous command's answer. */
type Press = (seen: MachineScene, options?: CommandOptions) => Promise<MachineUpdate>;
type PressWith<Value> = (seen: MachineScene, value: Value, options?: CommandOptions) => Promise<MachineUpdate>;

export interface DeucesWildClient {
  machine(): Promise<MachineScene>;
  /** Follows the machine until it is stopped. */
  watch(listener: WatchListener<MachineScene>): Watch;
  insertCoins: PressWith<number>;
  setCoinValue: PressWith<CoinValue>;
  betOne: Press;
  betMax: Press;
  /** Without an amount, it empties the meter. */
  coinsOut(seen: MachineScene, options?: CommandOptions & { amount?: number | undefined }): Promise<MachineUpdate>;
  /** Stakes the coins and coin value that were seen, whatever another window has set since. */
  deal: Press;
  /** Plays a free round of the grant with this id, at the grant's stake. */
  dealFree: PressWith<string>;
  /** Takes the whole held set, by position from 0. */
  hold: PressWith<readonly number[]>;
  /** Holds exactly these positions, whatever was stored, and draws. */
  draw: PressWith<readonly number[]>;
}

const MACHINE = "/deuces-wild/machine";

const machineSubject: Subject<MachineScene> = {
  path: MACHINE,
  versionIn: (scene, change) => (change.what === "round" ? versionOfRound(scene, change.id) : scene.machine.version),
  deadlines: ({ machine, round }) => [round?.deadline, machine.idleAt],
  pollMs: 5000,
};

export function deucesWildClient(
  { get, post }: Connection,
  chooseSeed: ChooseSeed,
  watcher: Watcher,
): DeucesWildClient {
  const send = (seen: MachineScene, to: string, body: object, options?: CommandOptions): Promise<MachineUpdate> =>
    watcher.command(MACHINE, async () => {
      const { wallet, machine, round = seen.round } = await post<DeucesWildAnswer>(`/deuces-wild${to}`, body, options);
      return { wallet, machine, ...roundsAfter(seen.lastRound, round) };
    });
  const onHand =
    (command: string): PressWith<readonly number[]> =>
    async (seen, positions, options) =>
      send(seen, path`/rounds/${openRound(seen).id}/${command}`, { positions }, options);

  return {
    machine: () => get(MACHINE),
    watch: (listener) => watcher.watch(machineSubject, listener),
    insertCoins: (seen, amount, options) => send(seen, "/machine/insertCoins", { amount }, options),
    setCoinValue: (seen, coinValue, options) => send(seen, "/machine/setCoinValue", { coinValue }, options),
    betOne: (seen, options) => send(seen, "/machine/betOne", {}, options),
    betMax: (seen, options) => send(seen, "/machine/betMax", {}, options),
    coinsOut: (seen, options) => send(seen, "/machine/coinsOut", { amount: options?.amount }, options),
    deal(seen, options) {
      const { coins, coinValue, nextCommitment } = seen.machine;
      return send(seen, "/machine/deal", { coins, coinValue, ...seeded(nextCommitment, chooseSeed) }, options);
    },
    dealFree: (seen, freeRound, options) =>
      send(seen, "/machine/deal", { freeRound, ...seeded(seen.machine.nextCommitment, chooseSeed) }, options),
    hold: onHand("hold"),
    draw: onHand("draw"),
  };
}
