import { present } from "../../invariant.ts";
import { isLive } from "../../round.ts";
import type { Changes, Mark } from "../game.ts";
import type { Moves } from "./dealer.ts";
import { countWithheld, needsReport, withRound } from "./reveals.ts";
import { type HoldemRound, type Seat, seatOf, wasDealt } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { seatIdleAt, type TableContext } from "./seating.ts";
import type { Sitter, Table, TableEvent } from "./table.ts";

export type TableChanges = Changes<TableEvent, RoundEvent>;

/** The mark of a player who has withheld a seed. While it lasts, no table gives them a seat. */
export const WITHHELD_SEED = "withheld-seed";
const NO_SEAT_MS = 120_000;

export const playerAt = ({ playerId }: Seat): string => present(playerId, "the seat's player");

function onDeal(round: HoldemRound): TableEvent[] {
  const bets = round.seats.map((seat) => ({ playerId: playerAt(seat), ante: seat.bets.ante, bonus: seat.bets.bonus }));
  return [{ type: "bets-dealt", private: { bets } }];
}

/** The seats that the deal waited for in vain. One may have been freed or taken since, and then counts for no one. */
function onBettingOver(table: Table, { awaited }: HoldemRound): TableEvent[] {
  const seats = table.sitters.filter(({ seat, out }) => !out && awaited.includes(seat)).map(({ seat }) => seat);
  return seats.length > 0 ? [{ type: "round-missed", seats }] : [];
}

function onEnd(table: Table, round: HoldemRound): TableEvent[] {
  const dealt = wasDealt(round);
  if (round.withheld.length === 0)
    return [{ type: "round-ended", dealt, ...(dealt && round.bettingClosed && { seeds: "revealed" }) }];
  const events: TableEvent[] = [{ type: "round-ended", dealt, seeds: "withheld" }];
  const reveals = withRound(table.reveals, "withheld");
  if (needsReport(reveals))
    events.push({ type: "seeds-often-withheld", currency: table.currency, ...countWithheld(reveals) });
  return [...events, ...round.withheld.map((seat): TableEvent => ({ type: "seat-freed", seat }))];
}

/** Tells the table what happened in its round. */
export function atTable(
  table: Table,
  before: HoldemRound,
  { events, round }: Moves,
  context: TableContext,
): TableChanges {
  const venue = wasDealt(round) && !wasDealt(before) ? onDeal(round) : [];
  const hasBet = (state: HoldemRound, { playerId }: Sitter): boolean => isLive(state) && !!seatOf(state, playerId);
  const done = table.sitters.filter(
    (sitter) => sitter.idleAt !== null && hasBet(before, sitter) && !hasBet(round, sitter),
  );
  if (done.length > 0)
    venue.push({ type: "seats-used", seats: done.map(({ seat }) => seat), idleAt: seatIdleAt(context) });
  const isOver = (state: HoldemRound): boolean => state.bettingClosed || wasDealt(state);
  if (isOver(round) && !isOver(before)) venue.push(...onBettingOver(table, round));
  if (!isLive(before) || isLive(round)) return { venue, round: events };
  const marks = round.seats
    .filter(({ seat }) => round.withheld.includes(seat))
    .map((seat): Mark => ({ name: WITHHELD_SEED, playerId: playerAt(seat), until: context.at + NO_SEAT_MS }));
  return { venue: [...venue, ...onEnd(table, round)], round: events, ...(marks.length > 0 && { marks }) };
}
