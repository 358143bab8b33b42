import { useEffect, useRef, useState } from "preact/hooks";
import type { DeucesWildRound, MachineScene } from "../../../client/index.ts";
import { isConnectionFault } from "../../play/explain.ts";
import { balanceNow } from "../../play/owed.ts";
import { useSession } from "../../play/session.ts";
import { useVenue, type Venue } from "../../play/use-venue.ts";

const RETRY_MS = 5000;

export interface MachinePlay extends Venue<MachineScene> {
  /** The holds as the player has just set them. They count for the draw, whether or not the server has them yet. */
  heldIn(round: DeucesWildRound): number[];
  setHeld(held: { roundId: string; positions: number[] }): void;
  /** What can be staked: the meter, or the balance of a casino's own wallet. Null while that is not known. */
  funds: number | null;
}

/** How often the machine has been opened. A later visit takes over the meter. */
let visits = 0;

function useCoinsOutOnLeaving(venue: Venue<MachineScene>): void {
  const { player, wallet, showWallet, report } = useSession();
  const latest = useRef(venue);
  latest.current = venue;
  useEffect(() => {
    if (wallet.platform) return;
    const visit = ++visits;
    const coinsOut = async (): Promise<void> => {
      const { state } = latest.current;
      if (!state || visit !== visits) return;
      try {
        showWallet((await player.deucesWild.coinsOut(state, { keepalive: true })).wallet);
      } catch (error) {
        if (isConnectionFault(error)) setTimeout(coinsOut, RETRY_MS);
        else report(error);
      }
    };
    const leave = (): void => {
      const { state, isInDoubt, drained } = latest.current;
      // An unanswered command may put money on the meter, before this or after it. A closing page gets no further.
      if (isInDoubt()) void drained().then(coinsOut);
      if (isInDoubt() || state?.machine.meter) void coinsOut();
    };
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);
}

export function useMachine(): MachinePlay {
  const { player, wallet } = useSession();
  const { deucesWild } = player;
  const venue = useVenue<MachineScene>(deucesWild.watch, ({ machine: { coins, coinValue, meter }, round }) => [
    round?.id,
    coins,
    coinValue,
    meter,
  ]);
  const held = useRef<Parameters<MachinePlay["setHeld"]>[0] | null>(null);
  // Once nothing is under way the server's holds are the true ones, unless it takes no more changes before the draw.
  if (!venue.busy && venue.state?.round?.actions.includes("hold")) held.current = null;
  const [, redraw] = useState(0);
  useCoinsOutOnLeaving(venue);

  return {
    ...venue,
    funds: wallet.platform ? balanceNow(wallet) : (venue.state?.machine.meter ?? 0),
    heldIn: (round) => (held.current?.roundId === round.id ? held.current.positions : round.held),
    setHeld(next) {
      held.current = next;
      redraw((count) => count + 1);
    },
  };
}
