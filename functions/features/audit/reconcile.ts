import { pMapIterable } from "p-map";
import { addTerms, checkEquation, type Equations } from "../../../domain/audit/equation.ts";
import type { Checkpoint } from "../../../domain/log/checkpoint.ts";
import { batchesOf } from "../../core/batches.ts";
import { checkStream } from "../../core/checks/check-stream.ts";
import { readWakeups } from "../../core/checks/check-venue.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { type ReadAhead, streamsReadAhead } from "../../core/checks/read-ahead.ts";
import { checkRecord, readForRecords } from "../../core/checks/records.ts";
import { StreamCheck } from "../../core/checks/stream-check.ts";
import { readMended } from "../../core/mended-round.ts";
import type { Runtime, Store } from "../../core/runtime.ts";
import { scan } from "../../store/database.ts";
import type { StateItem } from "../../store/scans.ts";

export interface Reconciliation {
  ok: boolean;
  differences: string[];
  /** How many more there were than are listed. */
  unlisted: number;
  streams: number;
  commits: number;
  rounds: number;
  /** Items of the state table. */
  records: number;
  currencies: Equations;
  /** The log's checkpoint that was checked, to keep for the next time. Null before there is one. */
  checkpoint?: string | null;
}

/** What is kept of a stream's check while it waits for its turn to be counted. */
type Findings = Pick<StreamCheck, "stream" | "differences" | "equations" | "head" | "commits">;

type OnProgress = (streams: number) => void;

const AT_ONCE = { concurrency: 16, backpressure: 64 };
const RECORDS_AT_ONCE = 1000;
const MAX_LISTED = 1000;
const REMEMBERED_HEADS = 100_000;

function list(found: Pick<Reconciliation, "differences" | "unlisted">, difference: string | null): void {
  if (difference === null) return;
  if (found.differences.length < MAX_LISTED) found.differences.push(difference);
  else found.unlisted++;
}

/**
 * Everything but the log and the books.
 *
 * There is no snapshot, and none is needed: commits never change, so each stream is checked as far as it had got when
 * it was read, against commits of the same transactions. Memory holds a few pages of commits, never a whole table.
 */
export async function reconcileEvents(
  store: Store,
  features: readonly Integrity[],
  onProgress?: OnProgress,
): Promise<Reconciliation> {
  const { db, games } = store;
  const differences: string[] = [];
  const totals = {
    differences,
    unlisted: 0,
    streams: 0,
    commits: 0,
    rounds: 0,
    records: 0,
    currencies: {} as Equations,
  };
  const report = (difference: string | null): void => list(totals, difference);
  const heads = new Map<string, number>();
  const [wakeups, mended] = await Promise.all([readWakeups(db), readMended(db)]);

  const checkOnce = async (stream: string, ahead?: ReadAhead): Promise<Findings> => {
    const check = new StreamCheck(store, stream, mended, ahead);
    await checkStream(check, features, wakeups);
    const { differences, equations, head, commits } = check;
    return { stream, differences, equations, head, commits };
  };
  // A read can see half of a transaction that is still being applied. A real difference is there the second time.
  const checkTwice = async (ahead: ReadAhead): Promise<Findings> => {
    const first = await checkOnce(ahead.stream, ahead);
    return first.differences.length > 0 ? checkOnce(ahead.stream) : first;
  };
  for await (const check of pMapIterable(streamsReadAhead(store), checkTwice, AT_ONCE)) {
    const { stream } = check;
    check.differences.forEach(report);
    for (const [currency, terms] of Object.entries(check.equations)) {
      addTerms(totals.currencies, currency, terms);
    }
    if (heads.size < REMEMBERED_HEADS) heads.set(stream, check.head);
    if (games.ofStream(stream, "round")) totals.rounds++;
    totals.commits += check.commits;
    totals.streams++;
    onProgress?.(totals.streams);
  }
  for await (const items of batchesOf(scan<StateItem>(db, "state"), RECORDS_AT_ONCE)) {
    const known = await readForRecords(db, features, items);
    const checkRecordTwice = async (item: StateItem): Promise<string | null> =>
      (await checkRecord(store, features, item, heads, known)) && checkRecord(store, features, item, heads);
    for await (const difference of pMapIterable(items, checkRecordTwice, AT_ONCE)) report(difference);
    totals.records += items.length;
  }
  differences.sort();
  for (const [currency, terms] of Object.entries(totals.currencies)) report(checkEquation(currency, terms));
  return { ok: differences.length === 0, ...totals };
}

/** The projections come first: they read each entry's commit, which spares the log's check reading it again. */
async function checkProjectionsAndLog(
  runtime: Runtime,
  features: readonly Integrity[],
  kept: Checkpoint | undefined,
): Promise<Pick<Reconciliation, "differences" | "unlisted"> & { checkpoint: string | null }> {
  const found = { differences: [] as string[], unlisted: 0, checkpoint: null as string | null };
  const report = (difference: string): void => list(found, difference);
  let matched = 0;
  const onRead = (index: number): void => {
    if (index === matched) matched++;
  };
  const ofProjections: string[][] = [];
  for (const { checkProjection } of features) ofProjections.push((await checkProjection?.(runtime, onRead)) ?? []);
  for (const { checkLog } of features)
    if (checkLog) found.checkpoint = await checkLog(runtime, { kept, matched, report });
  ofProjections.flat().forEach(report);
  return found;
}

/** Proves the tables and the log from the events, and writes nothing. `kept` is a checkpoint that the log must extend. */
export async function reconcile(
  runtime: Runtime,
  features: readonly Integrity[],
  onProgress?: OnProgress,
  kept?: Checkpoint,
): Promise<Reconciliation> {
  // Side by side, so that each part works while the other waits for the database.
  const parts = [
    reconcileEvents(runtime, features, onProgress),
    checkProjectionsAndLog(runtime, features, kept),
  ] as const;
  await Promise.allSettled(parts);
  const [result, ofLog] = await Promise.all(parts);
  for (const difference of ofLog.differences) list(result, difference);
  result.unlisted += ofLog.unlisted;
  return { ...result, ok: result.differences.length === 0, checkpoint: ofLog.checkpoint };
}
