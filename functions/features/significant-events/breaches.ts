import { lineName } from "../../../domain/books/reports.ts";
import type { Breach } from "../../../domain/books/significant.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { collect, type Database, getItem, type Item, partition } from "../../store/database.ts";
import { indexedMoments, type Moment, type Span } from "../../store/time-index.ts";
import { putNewRecord, type Write } from "../../store/transaction.ts";

const BREACHES = "breach#rtp";

/** A line has one key for each day in UTC. */
const keyOf = ({ at, currency, line }: Breach): Item => ({
  pk: BREACHES,
  sk: `${dayOf(at, "UTC")}#${currency}#${lineName(line)}`,
});

export const breachKept = async (db: Database, breach: Breach): Promise<boolean> =>
  (await getItem(db, "state", keyOf(breach))) !== undefined;

export const keepBreach = (db: Database, breach: Breach): Write => putNewRecord(db, keyOf(breach));

/** The breaches that 0.1.0 kept here whole, oldest first. Later ones are commits of the house. */
async function readBreaches(db: Database, { from, to }: Span): Promise<Breach[]> {
  if (from > to) return [];
  const range = { from: dayOf(from, "UTC"), to: `${dayOf(to, "UTC")}$` };
  const items = await collect(partition<{ breach?: string }>(db, BREACHES, range));
  const breaches = items.flatMap(({ breach }): Breach[] => (breach ? [JSON.parse(breach)] : []));
  return breaches.filter(({ at }) => at >= from && at <= to).sort((a, b) => a.at - b.at);
}

/** The time index's moments, with the breaches that 0.1.0 kept merged in at their times. */
export async function* withBreaches(db: Database, span: Span): AsyncGenerator<Moment & { breaches: Breach[] }> {
  const waiting = await readBreaches(db, span);
  const take = (at: number): Breach[] => waiting.splice(0, waiting.findLastIndex((breach) => breach.at === at) + 1);
  function* before(end: number): Generator<Moment & { breaches: Breach[] }> {
    while (waiting[0] && waiting[0].at < end) yield { at: waiting[0].at, commits: [], breaches: take(waiting[0].at) };
  }
  for await (const moment of indexedMoments(db, span)) {
    yield* before(moment.at);
    yield { ...moment, breaches: take(moment.at) };
  }
  yield* before(Infinity);
}
