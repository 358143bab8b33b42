// The books keep a subtotal for each day and scope, which keeps an item small however many currencies and platforms
// there are, and one for each month with the changes of the players' funds. No closing balance is stored, so a commit
// that comes late changes two subtotals, and every later day's opening follows.
import { addTotals, closingAfter, isNothing, type Scope, type Totals } from "../../../domain/books/totals.ts";
import type { Day } from "../../../domain/calendar.ts";
import type { Range } from "../../store/database.ts";
import type { Subtotal } from "./records.ts";

const monthName = (day: Day): string => `month#${day.slice(0, 7)}`;
export const firstOfMonth = (day: Day): Day => `${day.slice(0, 7)}-01`;

export const rangeOfDays = (from: Day, to: Day): Range => ({ from: `day#${from}`, to: `day#${to}$` });
/** The months up to, and with, this day's. */
export const rangeOfMonths = (day: Day): Range => ({ from: "month#", to: monthName(day) });

export const dayOfSubtotal = (name: string): Day | undefined => /^day#(.{10})#/.exec(name)?.[1];
export const totalsIn = (subtotal: Subtotal): Totals => addTotals([JSON.parse(subtotal.totals)]);

/** What one day's totals add to each subtotal, by its name. */
export function splitIntoSubtotals(day: Day, totals: Totals): Map<string, Totals> {
  const sums = Object.entries(totals.sums);
  const scopeIn = (name: string): Scope => name.slice(0, name.indexOf("/"));
  const subtotals = new Map<string, Totals>();
  for (const scope of new Set([...sums.map(([name]) => scopeIn(name)), ...Object.keys(totals.tallies)])) {
    const tallies = totals.tallies[scope];
    subtotals.set(`day#${day}#${scope}`, {
      sums: Object.fromEntries(sums.filter(([name]) => scopeIn(name) === scope)),
      tallies: tallies ? { [scope]: tallies } : {},
    });
  }
  const funds = { sums: closingAfter({}, totals), tallies: {} };
  return isNothing(funds) ? subtotals : subtotals.set(monthName(day), funds);
}
