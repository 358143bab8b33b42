import { invariant } from "../invariant.ts";
import type { Currency, Funds } from "../money.ts";
import { afterMove } from "./account.ts";
import type { Booked } from "./events.ts";

export type Move = Omit<Booked, "type" | "currency" | "after">;

/** Turns moves into ledger entries, leaving out those of nothing. Every cent passes through here. */
export function book(start: Funds, currency: Currency, moves: readonly Move[]): Booked[] {
  let funds = start;
  return moves
    .filter((move) => move.amount !== 0)
    .map((move) => {
      invariant(Number.isSafeInteger(move.amount) && move.amount > 0, `Cannot move ${move.amount}`);
      funds = afterMove(funds, move);
      const { balance, meter, inPlay } = funds;
      invariant([balance, meter, inPlay].every(Number.isSafeInteger), "A pocket has left the exact integers");
      invariant(meter >= 0 && inPlay >= 0, "The meter and the money in play cannot be negative");
      const isVoid = move.entry === "void" || move.entry === "free-void";
      invariant(balance >= 0 || move.from !== "balance" || isVoid, "Only a void can overdraw");
      return { type: "booked", currency, ...move, after: [balance, meter, inPlay] };
    });
}
