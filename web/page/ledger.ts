import type { LedgerEntry } from "../../client/index.ts";

const isSpendable = (pocket: string): number => Number(pocket === "balance" || pocket === "meter");

/** What an entry adds to the balance and the meter together. A stake is not taken off again when it is collected. */
export const spendableChange = ({ amount, from, to }: LedgerEntry): number =>
  amount * (isSpendable(to) - isSpendable(from));
