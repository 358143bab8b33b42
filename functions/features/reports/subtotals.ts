/*
 * The books are kept as subtotals, each small however many platforms, currencies and sub-partners there are:
 *
 *   day#<day>#<scope>           a day's totals
 *   month#<month>               the change in the players' funds and, for a platform, its statement's sums by currency
 *   statement#<month>#<row>     one row of a platform's statement
 *
 * A platform's own start with `platform#<name>#`, so that no report reads another platform's. No closing balance is
 * stored, so a commit that comes late changes only its own day and month, and every later day's opening follows.
 */
import type { StatementPosting } from "../../../domain/books/platform-statement.ts";
import {
  addTotals,
  closingAfter,
  isNothing,
  NOTHING,
  platformOfScope,
  type Scope,
  type Totals,
  under,
} from "../../../domain/books/totals.ts";
import { type Day, type Month, monthOf } from "../../../domain/calendar.ts";
import type { Range } from "../../store/database.ts";
import type { Subtotal } from "./records.ts";

const prefixOf = (platform: string | null): string => (platform === null ? "" : `platform#${platform}#`);
const dayName = (platform: string | null, day: Day): string => `${prefixOf(platform)}day#${day}`;
const statementName = (platform: string, month: Month): string => `${prefixOf(platform)}statement#${month}`;
export const monthName = (platform: string | null, month: Month): string => `${prefixOf(platform)}month#${month}`;

/** What the statement's sums are named under in a platform's month, as `statement/EUR/staked`. */
export const STATEMENT_SUMS = "statement";

export const rangeOfDays = (platform: string | null, from: Day, to: Day): Range => ({
  from: dayName(platform, from),
  to: `${dayName(platform, to)}$`,
});

/** The months up to, and with, this one. */
export const rangeOfMonths = (platform: string | null, last: Month): Range => ({
  from: monthName(platform, ""),
  to: monthName(platform, last),
});

export const rangeOfStatement = (platform: string, month: Month): Range => ({
  from: statementName(platform, month),
  to: `${statementName(platform, month)}$`,
});

export const dayOfSubtotal = (name: string): Day | undefined => /^(?:platform#[^#]+#)?day#(.{10})#/.exec(name)?.[1];
export const totalsIn = (subtotal: Subtotal): Totals => addTotals([JSON.parse(subtotal.totals)]);

type StatementRow = Pick<StatementPosting, "currency" | "game" | "subPartner">;

/** As JSON, since a casino chooses its sub-partners' names. No name is an empty one, which sorts first. */
const rowName = ({ currency, game, subPartner }: StatementRow): string =>
  JSON.stringify([currency, game, subPartner ?? ""]);

export function rowOfSubtotal(name: string): StatementRow {
  const [currency, game, subPartner] = JSON.parse(name.slice(name.indexOf("[")));
  return { currency, game, subPartner: subPartner || null };
}

const scopeIn = (name: string): Scope => name.slice(0, name.indexOf("/"));

function partOf({ sums, tallies }: Totals, scope: Scope): Totals {
  return {
    sums: Object.fromEntries(Object.entries(sums).filter(([name]) => scopeIn(name) === scope)),
    tallies: tallies[scope] ? { [scope]: tallies[scope] } : {},
  };
}

/** What a commit of this day adds to each subtotal, by its name. */
export function splitIntoSubtotals(
  day: Day,
  totals: Totals,
  statement: readonly StatementPosting[],
): Map<string, Totals> {
  const month = monthOf(day);
  const subtotals = new Map<string, Totals>();
  const add = (name: string, part: Totals): void => {
    if (!isNothing(part)) subtotals.set(name, addTotals([subtotals.get(name) ?? NOTHING, part]));
  };
  for (const scope of new Set([...Object.keys(totals.sums).map(scopeIn), ...Object.keys(totals.tallies)])) {
    const [platform, part] = [platformOfScope(scope), partOf(totals, scope)];
    add(`${dayName(platform, day)}#${scope}`, part);
    add(monthName(platform, month), { sums: closingAfter({}, part), tallies: {} });
  }
  for (const { platform, sums, ...row } of statement) {
    add(`${statementName(platform, month)}#${rowName(row)}`, { sums, tallies: {} });
    add(monthName(platform, month), { sums: under(`${STATEMENT_SUMS}/${row.currency}`, sums), tallies: {} });
  }
  return subtotals;
}
