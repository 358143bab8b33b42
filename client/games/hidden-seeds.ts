import { hashOfClientSeed } from "../../domain/fairness/shuffle.ts";
import type { HoldemAnswer } from "../../functions/games/holdem-bonus/routes.ts";
import { type Connection, path } from "../connection.ts";
import { remember } from "../recent.ts";
import type { ChooseSeed } from "../seeding.ts";
import type { HoldemRound, TableScene } from "../shapes.ts";
import type { Watch, WatchListener } from "../watch.ts";

/** With these, a shared table gets only a seed's hash until betting has closed. */
export interface HideSeeds {
  /** Gets the round as it was fixed, before the seed is revealed. Its evidence must later agree with that. */
  keep(round: HoldemRound): void;
  /** The seed that was chosen for a commitment, if this client chose one. The default asks `chooseSeed`. */
  chosenFor?(commitment: string): string | undefined;
}

export interface Revealer {
  /** Takes note of a command's answer, and reveals the seed if it is due. Returns the newer of the two answers. */
  after(answer: HoldemAnswer): Promise<HoldemAnswer>;
  /** A watch that reveals the seed when it is due. While one is hidden, it goes on even if it is paused or stopped. */
  watch(id: string, listener: WatchListener<TableScene>, start: (listener: WatchListener<TableScene>) => Watch): Watch;
}

const ownHashIn = (round: HoldemRound | null): string | null => round?.seats.find(({ you }) => you)?.seedHash ?? null;

export function revealer({ post }: Connection, chooseSeed: ChooseSeed, hiding: HideSeeds): Revealer {
  const { keep, chosenFor = chooseSeed } = hiding;
  /** By table, whether the player has a bet there whose seed is yet to be revealed. */
  const hidden = new Map<string, boolean>();
  const sent = new Map<string, true>();

  /** Null if nothing was sent or it failed, which the table's next state then shows. */
  async function revealIfDue({ table, round }: Pick<TableScene, "table" | "round">): Promise<HoldemAnswer | null> {
    remember(hidden, table.id, round?.status === "betting" && ownHashIn(round) !== null);
    if (!round?.actions.includes("reveal") || sent.has(round.id)) return null;
    const clientSeed = chosenFor(round.fairness.commitment);
    // Another device has made the bet, or the server shows a hash that is not ours.
    if (clientSeed === undefined || hashOfClientSeed(clientSeed) !== ownHashIn(round)) return null;
    keep(round);
    remember(sent, round.id, true);
    return post<HoldemAnswer>(path`/holdem/rounds/${round.id}/reveal`, { clientSeed }).catch(() => null);
  }

  return {
    after: async (answer) => (await revealIfDue(answer)) ?? answer,
    watch(id, listener, start) {
      let [live, stopped] = [false, false];
      const stopIfDone = (): void => void (stopped && !hidden.get(id) && watch.stop());
      const watch = start({
        paused: () => !hidden.get(id) && (listener.paused?.() ?? false),
        onChange(scene) {
          void revealIfDue(scene).then((answer) => answer && !live && watch.refresh());
          if (!stopped) listener.onChange(scene);
          stopIfDone();
        },
        onReading: () => stopped || listener.onReading?.(),
        onRead: () => (stopped ? stopIfDone() : listener.onRead?.()),
        onError: (error) => (stopped ? watch.stop() : listener.onError?.(error)),
        onLive(now) {
          live = now;
          if (!stopped) listener.onLive?.(now);
        },
      });
      return {
        refresh: watch.refresh,
        stop() {
          stopped = true;
          stopIfDone();
        },
      };
    },
  };
}
