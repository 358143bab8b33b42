import type { GameId } from "../round.ts";
import type { Booked } from "./events.ts";

type CashierTotals = [deposits: number, withdrawals: number, adjustments: number];
type GameTotals = [
  rounds: number,
  staked: number,
  paid: number,
  voids: number,
  voidedStakes: number,
  voidedPayouts: number,
];

/**
 * A wallet's sums since it was opened, so that those of any period are the difference of two states. They are tuples
 * because every commit of the account carries them.
 */
export type Totals = { cashier?: CashierTotals } & Partial<Record<GameId, GameTotals>>;

export const NO_CASH: CashierTotals = [0, 0, 0];
export const NO_PLAY: GameTotals = [0, 0, 0, 0, 0, 0];

export function plus<Sums extends number[]>(sums: Sums, more: Sums, sign: 1 | -1 = 1): Sums {
  return sums.map((sum, index) => sum + sign * (more[index] ?? 0)) as Sums;
}

function cashOf({ entry, amount, to }: Booked): CashierTotals | null {
  if (entry === "deposit") return [amount, 0, 0];
  if (entry === "withdrawal") return [0, amount, 0];
  return entry === "adjustment" ? [0, 0, to === "house" ? -amount : amount] : null;
}

function playOf({ entry, amount, from }: Booked): GameTotals {
  if (entry === "collect") return [1, amount, 0, 0, 0, 0];
  if (entry === "payout") return [0, 0, amount, 0, 0, 0];
  return from === "house" ? [0, 0, 0, 1, amount, 0] : [0, 0, 0, 0, 0, amount];
}

export function totalsAfter(totals: Totals, entry: Booked): Totals {
  if (entry.game) return { ...totals, [entry.game]: plus(totals[entry.game] ?? NO_PLAY, playOf(entry)) };
  const cash = cashOf(entry);
  return cash ? { ...totals, cashier: plus(totals.cashier ?? NO_CASH, cash) } : totals;
}
