// The books have a page for each day and scope, which keeps an item small however many currencies and platforms there
// are, and one for each month with the changes of the players' funds. No closing balance is stored. So a commit that
// comes late changes two pages, and every later day's opening follows.
import { addTotals, closingAfter, isNothing, type Scope, type Totals } from "../../../domain/books/totals.ts";
import type { Day } from "../../../domain/calendar.ts";
import type { Range } from "../../store/database.ts";
import type { TotalsRecord } from "./records.ts";

const monthPage = (day: Day): string => `month#${day.slice(0, 7)}`;
export const firstOfMonth = (day: Day): Day => `${day.slice(0, 7)}-01`;

export const pagesOfDays = (from: Day, to: Day): Range => ({ from: `day#${from}`, to: `day#${to}$` });
/** The months up to, and with, this day's. */
export const pagesOfMonths = (day: Day): Range => ({ from: "month#", to: monthPage(day) });

export const dayOfPage = (name: string): Day | undefined => /^day#(.{10})#/.exec(name)?.[1];
export const totalsOn = (page: TotalsRecord): Totals => addTotals([JSON.parse(page.totals)]);

/** What totals of one day add to each page. */
export function splitTotalsByRecord(day: Day, totals: Totals): Map<string, Totals> {
  const sums = Object.entries(totals.sums);
  const scopeIn = (name: string): Scope => name.slice(0, name.indexOf("/"));
  const pages = new Map<string, Totals>();
  for (const scope of new Set([...sums.map(([name]) => scopeIn(name)), ...Object.keys(totals.tallies)])) {
    const tallies = totals.tallies[scope];
    pages.set(`day#${day}#${scope}`, {
      sums: Object.fromEntries(sums.filter(([name]) => scopeIn(name) === scope)),
      tallies: tallies ? { [scope]: tallies } : {},
    });
  }
  const funds = { sums: closingAfter({}, totals), tallies: {} };
  return isNothing(funds) ? pages : pages.set(monthPage(day), funds);
}
