import type { Booked } from "./events.ts";
import type { Counts } from "./protection/usage.ts";

/** The terms of the books' equation. */
export const CASHIER_FIGURES = ["deposits", "withdrawals", "adjustments"] as const;
export const GAME_FIGURES = ["staked", "paid", "voidedStakes", "voidedPayouts"] as const;
/** What bets take from a casino's own wallet, and what goes back to it. */
export const PLATFORM_FIGURES = ["platformIn", "platformOut"] as const;
/** `freePaid` is what free rounds have paid, less what their voids took back. It is no part of any revenue. */
export type Figure =
  "freePaid" | (typeof CASHIER_FIGURES)[number] | (typeof PLATFORM_FIGURES)[number] | (typeof GAME_FIGURES)[number];

export interface Term {
  figure: Figure;
  amount: number;
}

const FIGURES: Partial<Record<Booked["entry"], Figure>> = {
  deposit: "deposits",
  withdrawal: "withdrawals",
  collect: "staked",
  payout: "paid",
  "free-win": "freePaid",
  "platform-in": "platformIn",
  "platform-out": "platformOut",
};

/** What an entry counts as: for the books, statements and limits alike. Null if it stays among a player's own pockets. */
export function termOf({ entry, amount, from, to }: Pick<Booked, "entry" | "amount" | "from" | "to">): Term | null {
  if (entry === "adjustment") return { figure: "adjustments", amount: to === "house" ? -amount : amount };
  if (entry === "free-void") return { figure: "freePaid", amount: -amount };
  if (entry === "void" && from !== "inPlay")
    return { figure: from === "house" ? "voidedStakes" : "voidedPayouts", amount };
  const figure = FIGURES[entry];
  return figure ? { figure, amount } : null;
}

/** What a term counts toward each kind of limit. A round counts once it is settled, and its void takes that back. */
export function countsOf(term: Term | null): Counts | undefined {
  if (!term) return undefined;
  const { figure, amount } = term;
  if (figure === "deposits") return { deposit: amount };
  if (figure === "staked") return { wager: amount, loss: amount };
  if (figure === "voidedStakes") return { wager: -amount, loss: -amount };
  if (figure === "paid") return { loss: -amount };
  return figure === "voidedPayouts" ? { loss: amount } : undefined;
}
