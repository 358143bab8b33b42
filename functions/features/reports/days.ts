import type { Books } from "../../../domain/books/reports.ts";
import { addTotals, closingAfter, isNothing, type Totals } from "../../../domain/books/totals.ts";
import { addDays, type Day, dayOf, monthOf } from "../../../domain/calendar.ts";
import { believable } from "../../../domain/clock.ts";
import { hasFormerLayout, readFormerZone } from "../../core/books-zone.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type Database, StoreUnavailable } from "../../store/database.ts";
import { checkShards } from "../../store/shards.ts";
import { settledBefore } from "../log/index.ts";
import { type Progress, readProgress, readTotals, type Subtotal } from "./records.ts";
import { dayOfSubtotal, rangeOfDays, rangeOfMonths, totalsIn } from "./subtotals.ts";

export type BooksProgress = Omit<Progress, "tag">;

/** Books that have counted nothing. They take over the time zone of 0.1.0's, or else the config's. */
export async function emptyBooks({ db, config }: Runtime): Promise<BooksProgress> {
  const former = await readFormerZone(db);
  const start = { edition: "first", position: 0, beginning: 0, completeBefore: 0 };
  return former ? { ...start, timeZone: former, upgrading: true } : { ...start, timeZone: config.reportTimeZone };
}

/** How far the books have come. A day that a wrong clock closed is not final, even before the projector has noticed. */
export async function progressOf(runtime: Runtime): Promise<BooksProgress> {
  await checkShards(runtime.db);
  const stored = await readProgress(runtime.db);
  if (stored && hasFormerLayout(stored)) return { ...stored, completeBefore: 0, upgrading: true };
  const progress = stored ?? (await emptyBooks(runtime));
  return { ...progress, completeBefore: believable(progress.completeBefore, settledBefore(runtime)) };
}

export const firstOpenDay = ({ completeBefore, timeZone }: BooksProgress): Day => dayOf(completeBefore, timeZone);

function byDay(subtotals: readonly Subtotal[]): { day: Day; totals: Totals }[] {
  const days = new Map<Day, Totals[]>();
  for (const subtotal of subtotals) {
    const day = dayOfSubtotal(subtotal.sk) ?? "";
    days.set(day, [...(days.get(day) ?? []), totalsIn(subtotal)]);
  }
  return [...days].map(([day, scopes]) => ({ day, totals: addTotals(scopes) }));
}

export const BEING_MADE_AGAIN = "The books are being made again from the log";

/** A rebuild deletes the edition that it has replaced, so what was just read from it may be only a part. */
export async function successorOf(db: Database, edition: string): Promise<Progress | undefined> {
  const latest = await readProgress(db);
  return latest?.edition === edition ? undefined : latest;
}

/** The whole deployment's books, or one platform's. */
export async function readBooks(
  db: Database,
  progress: BooksProgress,
  from: Day,
  to: Day,
  platform: string | null = null,
): Promise<Books> {
  const { edition, timeZone, upgrading } = progress;
  const final = to < firstOpenDay(progress);
  if (upgrading && !final) throw new StoreUnavailable(BEING_MADE_AGAIN);
  const first = `${monthOf(from)}-01`;
  const [months, subtotals] = await Promise.all([
    readTotals(db, edition, rangeOfMonths(platform, monthOf(addDays(first, -1)))),
    readTotals(db, edition, rangeOfDays(platform, first, to)),
  ]);
  const successor = await successorOf(db, edition);
  if (successor) return readBooks(db, successor, from, to, platform);

  const days = byDay(subtotals).filter(({ totals }) => !isNothing(totals));
  const earlier = [...months.map(totalsIn), ...days.filter(({ day }) => day < from).map(({ totals }) => totals)];
  const opening = closingAfter({}, addTotals(earlier));
  return { from, to, timeZone, final, opening, days: days.filter(({ day }) => day >= from) };
}
