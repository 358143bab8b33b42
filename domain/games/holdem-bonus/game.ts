import { present } from "../../invariant.ts";
import type { WalletId } from "../../money.ts";
import { checkVoidable } from "../../round.ts";
import type { Game, VenueAndRound } from "../game.ts";
import { commitSeed, privateVenueId } from "../venue.ts";
import { atTable, playerAt, type TableChanges } from "./at-table.ts";
import { returnBet, seatToSpare, spare, timeOut } from "./decide-round.ts";
import { dealingOf, decideTable, type HoldemCommand } from "./decide-table.ts";
import { dues, outcome, payDue, transfers } from "./money.ts";
import { redo } from "./redo.ts";
import { after, type HoldemRound, roundAggregate, seatOf, takesBets } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import type { HoldemSettings } from "./rules.ts";
import { type TableContext, tableFor } from "./seating.ts";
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

function onRoundDeadline(
  table: Table,
  round: HoldemRound,
  context: TableContext,
  { tooSoon, unanswered }: { tooSoon: readonly string[]; unanswered: boolean },
): TableChanges {
  const dealing = dealingOf(round, context);
  const hasty = takesBets(round) && round.seats.find((seat) => tooSoon.includes(playerAt(seat)));
  if (hasty) return atTable(table, round, returnBet(round, hasty.seat, dealing), context);
  const spared = unanswered && seatToSpare(round);
  if (!spared) return atTable(table, round, timeOut(round, dealing), context);
  const changes = atTable(table, round, spare(round, spared, dealing), context);
  const { id: roundId, currency } = round;
  const facts = { currency, roundId, amount: spared.bets.ante, private: { playerId: playerAt(spared) } };
  return { ...changes, venue: [{ type: "ante-returned", ...facts }, ...changes.venue] };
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

  openFor: (wallet, context) => [...tableFor(null, wallet, context.house).events, commitSeed(context)],

  decide: decideTable,
  deadline,

  onDeadline(state, context, tooSoon = [], unanswered = false) {
    const { venue, round } = state;
    const due = present(deadline(state), "a deadline");
    if (round?.deadline === due)
      return onRoundDeadline(present(venue, "the table"), round, context, { tooSoon, unanswered });
    const idle = idleSitters(state).filter(({ idleAt }) => idleAt === due);
    return { venue: idle.map(({ seat }) => ({ type: "seat-freed", seat })), round: [] };
  },

  mayBeSpared(state) {
    const { round } = state;
    const seat = round?.deadline === deadline(state) && round && seatToSpare(round);
    return seat ? { playerId: playerAt(seat), since: present(round.dealtAt, "the time of the deal") } : null;
  },

  dealtIn(round, events, by) {
    const endsBetting = events.some(({ type }) => type === "cards-dealt" || type === "betting-closed");
    if (by === "system") return endsBetting ? round.seats : [];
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
