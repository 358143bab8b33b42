import { useEffect, useMemo, useState } from "preact/hooks";
import type { HoldemRound, TableScene } from "../../../../client/index.ts";
import { stored } from "../../../page/storage.ts";
import { useSession } from "../../../play/session.ts";
import { useVenue, type Venue } from "../../../play/use-venue.ts";
import { isSeated, isUnderWay, ownSeat } from "./prompt.ts";

export type OpeningBet = "ante" | "bonus";

/** A bet under the table's minimum. It waits here, unsent, until the player agrees to the minimum. */
export interface Raise {
  bet: OpeningBet;
  amount: number;
  minimum: number;
}

/** What the page knows of a table besides what the server does. */
interface Local {
  chip: number | null;
  raise: Raise | null;
  /** The finished round that the player has taken off the felt. */
  cleared: string | undefined;
  /** The player's own round, which ended unseen while the table moved on. */
  missed: HoldemRound | null;
  askedToLeave: boolean;
  /** From taking a seat until giving it up. A seat that goes in between was freed by the table. */
  meansToSit: boolean;
}

export interface TablePlay extends Venue<TableScene>, Local {
  /** The round to draw. A finished one stays until the player clears it, bets, or new cards come. */
  shown: HoldemRound | null;
  set(changes: Partial<Local>): void;
}

function meaningOf({ table, round }: TableScene): unknown {
  const seat = ownSeat(round);
  return [
    isSeated(table),
    table.lastBet,
    table.limits,
    table.chips,
    isUnderWay(round),
    seat && [seat.bets, round?.street, round?.actions],
  ];
}

/** Fetches the round that the player was last seen in, if it is no longer the one that the table shows. */
function useMissedRound(id: string, scene: TableScene | null, show: (missed: HoldemRound | null) => void): void {
  const { player, wallet } = useSession();
  const { table, round = null, lastRound = null } = scene ?? {};
  // In storage, since a reload is one way to reconnect.
  const playing = useMemo(() => stored("sessionStorage", `playing ${wallet.playerId} ${id}`), [id]);
  useEffect(() => {
    if (!table) return;
    const before = playing.get();
    playing.set(round && ownSeat(round) ? round.id : "");
    if (ownSeat(round)) return show(null);
    const isInView = before === round?.id || (before === lastRound?.id && round?.status !== "playing");
    if (!before || isInView) return;
    const showIfPlayed = (ended: HoldemRound): unknown => ownSeat(ended) && show(ended);
    // If this fails, the round is still in the history.
    player.round(before).then(
      ({ round }) => showIfPlayed(round as HoldemRound),
      () => {},
    );
  }, [table?.id, round?.hash, lastRound?.hash]);
}

export function useTable(id: string): TablePlay {
  const { holdem } = useSession().player;
  const venue = useVenue<TableScene>((listener) => holdem.watch(id, listener), meaningOf);
  const [local, setLocal] = useState<Local>({
    chip: null,
    raise: null,
    cleared: undefined,
    missed: null,
    askedToLeave: false,
    meansToSit: false,
  });
  const set: TablePlay["set"] = (changes) => setLocal((before) => ({ ...before, ...changes }));
  useMissedRound(id, venue.state, (missed) => set({ missed }));
  const { round = null, lastRound = null } = venue.state ?? {};
  const onTheLast = lastRound && lastRound.id !== local.cleared && round?.status !== "playing" && !ownSeat(round);
  return {
    ...venue,
    ...local,
    shown: (!ownSeat(round) && local.missed) || (onTheLast ? lastRound : round),
    set,
  };
}
