import type { HoldemAnswer } from "../../../functions/games/holdem-bonus/routes.ts";
import { type Connection, path } from "../../connection.ts";
import { remember } from "../../recent.ts";
import type { ChooseSeed } from "../../seeding.ts";
import type { HoldemRound, TableScene } from "../../shapes.ts";
import type { Watch, WatchListener } from "../../watch.ts";
import { type HideSeeds, hashSeed } from "./hide-seeds.ts";

export interface Revealer {
  /** Reveals the seed if a command's answer says that it is due. With no watch to bring the cards, it waits for the reveal's answer. */
  after(answer: HoldemAnswer): Promise<HoldemAnswer>;
  /** A watch that reveals the seed when it is due. While one is hidden, it goes on even if it is paused or stopped. */
  watch(id: string, listener: WatchListener<TableScene>, start: (listener: WatchListener<TableScene>) => Watch): Watch;
}

type Scene = Pick<TableScene, "table" | "round">;

const ownHashIn = (round: HoldemRound | null): string | null => round?.seats.find(({ you }) => you)?.seedHash ?? null;

export function revealer({ post }: Connection, chooseSeed: ChooseSeed, hiding: HideSeeds): Revealer {
  const { keep, chosenFor = chooseSeed } = hiding;
  /** By table, whether the player has a bet there whose seed is yet to be revealed. */
  const hidden = new Map<string, boolean>();
  const sent = new Map<string, true>();
  /** By table, what its latest watch does with a scene. */
  const watches = new Map<string, (scene: Scene) => void>();

  /** Null if nothing was sent or it failed, which the table's next state then shows. */
  async function revealIfDue({ table, round }: Scene): Promise<HoldemAnswer | null> {
    remember(hidden, table.id, round?.status === "betting" && ownHashIn(round) !== null);
    if (!round?.actions.includes("reveal")) return null;
    const clientSeed = chosenFor(round.fairness.commitment);
    // Another device has made the bet, or the server shows a hash that is not ours.
    if (clientSeed === undefined || (await hashSeed(hiding, clientSeed)) !== ownHashIn(round)) return null;
    // Asked only now, since another scene may have come during the hashing.
    if (sent.has(round.id)) return null;
    keep(round);
    remember(sent, round.id, true);
    return post<HoldemAnswer>(path`/holdem/rounds/${round.id}/reveal`, { clientSeed }).catch(() => null);
  }

  return {
    async after(answer) {
      const watched = watches.get(answer.table.id);
      if (!watched) return (await revealIfDue(answer)) ?? answer;
      watched(answer);
      return answer;
    },
    watch(id, listener, start) {
      let [live, stopped] = [false, false];
      const reveal = (scene: Scene): void =>
        void revealIfDue(scene).then((answer) => answer && !live && watch.refresh());
      function end(): void {
        watch.stop();
        if (watches.get(id) === reveal) watches.delete(id);
      }
      const stopIfDone = (): void => void (stopped && !hidden.get(id) && end());
      watches.set(id, reveal);
      const watch = start({
        paused: () => !hidden.get(id) && (listener.paused?.() ?? false),
        onChange(scene) {
          reveal(scene);
          if (!stopped) listener.onChange(scene);
          stopIfDone();
        },
        onReading: () => stopped || listener.onReading?.(),
        onRead: () => (stopped ? stopIfDone() : listener.onRead?.()),
        onError: (error) => (stopped ? end() : listener.onError?.(error)),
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
