import {
  type PlatformStatement,
  type PlatformTotals,
  statementFigures,
} from "../../../domain/books/platform-statement.ts";
import { within } from "../../../domain/books/totals.ts";
import { dayOf, type Month, monthOf } from "../../../domain/calendar.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { BEING_MADE_AGAIN, firstOpenDay, progressOf, successorOf } from "./days.ts";
import { getTotals, readTotals, type Subtotal } from "./records.ts";
import { monthName, rangeOfStatement, rowOfSubtotal, STATEMENT_SUMS, totalsIn } from "./subtotals.ts";

type Heading = Omit<PlatformStatement, "rows">;

/** Reads subtotals of the month asked for, or else of the current one. */
async function readMonth(
  runtime: Runtime,
  asked: Month | undefined,
  read: (edition: string, month: Month) => Promise<Subtotal[]>,
): Promise<[Heading, Subtotal[]]> {
  await catchUp(runtime);
  const progress = await progressOf(runtime);
  if (progress.upgrading) throw new StoreUnavailable(BEING_MADE_AGAIN);
  const { edition, timeZone } = progress;
  const month = asked ?? monthOf(dayOf(runtime.now(), timeZone));
  const subtotals = await read(edition, month);
  if (await successorOf(runtime.db, edition)) return readMonth(runtime, asked, read);
  return [{ month, timeZone, final: month < monthOf(firstOpenDay(progress)) }, subtotals];
}

export async function readStatement(runtime: Runtime, platform: string, asked?: Month): Promise<PlatformStatement> {
  const [heading, subtotals] = await readMonth(runtime, asked, (edition, month) =>
    readTotals(runtime.db, edition, rangeOfStatement(platform, month)),
  );
  const rows = subtotals.map((each) => ({ ...rowOfSubtotal(each.sk), ...statementFigures(totalsIn(each).sums) }));
  return { ...heading, rows };
}

/** Each platform's statement, added up by currency. It reads one item for each, whatever its sub-partners. */
export async function readPlatformTotals(
  runtime: Runtime,
  platforms: readonly string[],
  asked?: Month,
): Promise<PlatformTotals> {
  const namesIn = (month: Month): string[] => platforms.map((platform) => monthName(platform, month));
  const [heading, subtotals] = await readMonth(runtime, asked, (edition, month) =>
    getTotals(runtime.db, edition, namesIn(month)),
  );
  const byName = new Map(subtotals.map((each) => [each.sk, totalsIn(each).sums]));
  const rows = platforms.toSorted().flatMap((platform) => {
    const sums = within(byName.get(monthName(platform, heading.month)) ?? {}, STATEMENT_SUMS);
    const currencies = new Set(Object.keys(sums).map((name) => name.slice(0, name.indexOf("/"))));
    return [...currencies]
      .sort()
      .map((currency) => ({ platform, currency, ...statementFigures(within(sums, currency)) }));
  });
  return { ...heading, rows };
}
