import type { WalletId } from "../../money.ts";
import { type Refusal, refuse, refuseField } from "../../refusal.ts";
import type { Context } from "../game.ts";
import { type HoldemSettings, limitsIn } from "./rules.ts";
import { emptyTable, sitterOf, type Table, type TableEvent } from "./table.ts";

export type TableContext = Context<HoldemSettings>;

export const seatIdleAt = ({ at, house }: TableContext): number => at + Math.round(house.seatIdleSeconds * 1000);

export const TABLE_CLOSED = refuse("table-closed", "This table has been closed. Choose another from the lobby.");

/**
 * The table that a wallet plays at, and the events that open it if it is a heads-up one before its first bet. A
 * heads-up table has its currency's limits of today, whatever they were when it opened.
 */
export function tableFor(
  stored: Table | null,
  { playerId, currency }: WalletId,
  house: Pick<HoldemSettings, "currencies">,
): { table: Table; events: TableEvent[] } {
  if (stored?.clocks) return { table: stored, events: [] };
  const limits = limitsIn(house, currency);
  if (stored) return { table: { ...stored, limits }, events: [] };
  const terms = { name: "Heads-up", currency, seats: 1, limits, clocks: null };
  return {
    table: { ...emptyTable(terms), sitters: [{ seat: 1, playerId, idleAt: null }] },
    events: [
      { type: "table-opened", ...terms },
      { type: "seat-taken", seat: 1, idleAt: null, private: { playerId } },
    ],
  };
}

export function checkCurrency(table: Table, { currency }: WalletId): Refusal | null {
  if (table.currency === currency) return null;
  return refuse("currency-mismatch", `This table plays in ${table.currency}, and your session is in ${currency}.`);
}

function freeSeats(table: Table): number[] {
  const numbers = Array.from({ length: table.seats }, (_, index) => index + 1);
  return numbers.filter((number) => !table.sitters.some(({ seat }) => seat === number));
}

export function join(
  table: Table,
  playerId: string,
  wanted: number | undefined,
  context: TableContext,
): Extract<TableEvent, { type: "seat-taken" }> | Refusal {
  if (table.closed) return TABLE_CLOSED;
  const sitter = sitterOf(table, playerId);
  if (sitter) return refuse("already-seated", `You already have seat ${sitter.seat}. Leave it before taking another.`);
  if (wanted !== undefined && wanted > table.seats) return refuseField("seat", `this table has ${table.seats} seats`);
  const free = freeSeats(table);
  const seat = wanted ?? free[0];
  if (free.length === 0 || seat === undefined) return refuse("table-full", "Every seat is taken. Try another table.");
  if (!free.includes(seat)) return refuse("seat-taken", `Seat ${seat} is taken. Free seats: ${free.join(", ")}.`);
  return { type: "seat-taken", seat, idleAt: seatIdleAt(context), private: { playerId } };
}
