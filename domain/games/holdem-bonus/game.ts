import { present } from "../../invariant.ts";
import type { WalletId } from "../../money.ts";
import { checkVoidable } from "../../round.ts";
import type { Game, VenueAndRound } from "../game.ts";
import { commitSeed, privateVenueId } from "../venue.ts";
import { sitOut, timeOut } from "./decide-round.ts";
import { atTable, dealingOf, decideTable, type HoldemCommand } from "./decide-table.ts";
import { dues, outcome, payDue, transfers } from "./money.ts";
import { redo } from "./redo.ts";
import { after, type HoldemRound, roundAggregate, seatOf } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import type { HoldemSettings } from "./rules.ts";
import { type Sitter, type Table, type TableEvent, tableAggregate } from "./table.ts";
import { disclose, viewHoldemRound } from "./view.ts";

export const SHARED_TABLE_PREFIX = "t";
export const headsUpTableIdOf = (wallet: WalletId): string => privateVenueId("h", wallet);

/** A seat's idle clock stands still while it has a bet. */
function idleSitters({ venue, round }: VenueAndRound<Table | null, HoldemRound>): Sitter[] {
  return (venue?.sitters ?? []).filter(({ playerId }) => !round || !seatOf(round, playerId));
}

function deadline(state: VenueAndRound<Table | null, HoldemRound>): number | null {
  const times = [state.round?.deadline ?? null, ...idleSitters(state).map(({ idleAt }) => idleAt)];
  const running = times.filter((time) => time !== null);
  return running.length > 0 ? Math.min(...running) : null;
}

type Holdem = Game<Table | null, TableEvent, HoldemRound, RoundEvent, HoldemCommand, HoldemSettings>;

export const holdemGame: Holdem & { id: "holdem-bonus" } = {
  id: "holdem-bonus",
  venuePrefixes: ["h", SHARED_TABLE_PREFIX],
  venue: tableAggregate,
  round: roundAggregate,

  roundsAt: (table) => ({ open: table?.open ?? null, last: table?.last ?? null }),
  roundToLoad: (table) => table?.open ?? null,

  owner(table) {
    const sitter = table?.sitters[0];
    return table && sitter && !table.clocks ? { playerId: sitter.playerId, currency: table.currency } : null;
  },

  decide: decideTable,
  deadline,

  onDeadline(state, context, tooSoon = []) {
    const { venue, round } = state;
    const due = present(deadline(state), "a deadline");
    if (round?.deadline === due) {
      const dealing = dealingOf(round, context);
      const hasty = round.seats.find(({ playerId }) => playerId !== null && tooSoon.includes(playerId));
      const moves = hasty ? sitOut(round, hasty.seat, dealing) : timeOut(round, dealing);
      return atTable(present(venue, "the table"), round, moves, context);
    }
    const idle = idleSitters(state).filter(({ idleAt }) => idleAt === due);
    return { venue: idle.map(({ seat }) => ({ type: "seat-freed", seat })), round: [] };
  },

  dealtIn(round, events, by) {
    if (by === "system") return events.some(({ type }) => type === "cards-dealt") ? round.seats : [];
    return round.seats.filter(({ seat }) => events.some((event) => event.type === "bet-locked" && event.seat === seat));
  },

  void({ venue, round }, reason, context) {
    const event: RoundEvent = {
      type: "round-voided",
      serverSeed: dealingOf(round, context).serverSeed(),
      private: { reason },
    };
    const voided = { events: [event], round: after(round, [event], context) };
    return checkVoidable(round) ?? atTable(present(venue, "the table"), round, voided, context);
  },

  reseed: (table, context) => (table?.next ? [commitSeed(context)] : []),

  dropRound: () => [{ type: "round-ended", dealt: false }],

  transfers,
  dues,
  payDue,

  involves: (round, playerId) => round.bettors.includes(playerId),
  view: viewHoldemRound,
  disclose,
  outcome,
  redo,
};
