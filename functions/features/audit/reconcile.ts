import { pMapIterable } from "p-map";
import { account } from "../../../domain/account/account.ts";
import { aggregatesOf } from "../../../domain/audit/aggregates.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import { addTerms, checkEquation, type Equations } from "../../../domain/audit/equation.ts";
import type { Checkpoint } from "../../../domain/log/checkpoint.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { type ReadAhead, streamsReadAhead } from "../../core/checks/read-ahead.ts";
import { StreamCheck } from "../../core/checks/stream-check.ts";
import type { Runtime, Store } from "../../core/runtime.ts";
import { collect, type Item, StoreUnavailable, scan } from "../../store/database.ts";
import { checkLog, checkLogHead, type LogInHand } from "../log/index.ts";
import { checkProjections } from "../reports/index.ts";
import { checkAccount } from "./check-account.ts";
import { checkRecord } from "./check-records.ts";
import { checkRound } from "./check-round.ts";
import { checkVenue, readWakeups, type Wakeups } from "./check-venue.ts";
import { readMended } from "./mended.ts";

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

type Progress = (streams: number) => void;

const AT_ONCE = { concurrency: 16, backpressure: 64 };
const MAX_LISTED = 1000;
const REMEMBERED_HEADS = 100_000;

function list(found: Pick<Reconciliation, "differences" | "unlisted">, difference: string | null): void {
  if (difference === null) return;
  if (found.differences.length < MAX_LISTED) found.differences.push(difference);
  else found.unlisted++;
}

export async function checkStream(check: StreamCheck, alarms: Wakeups): Promise<StreamCheck> {
  const { stream } = check;
  const { kind, id } = splitStreamName(stream);
  const aggregate = aggregatesOf(check.games).find((each) => each.kind === kind);
  const game = check.games.all.find(({ venue, round }) => aggregate === venue || aggregate === round);
  try {
    if (!aggregate) check.report(`${stream} is of no kind that this release knows`);
    else if (aggregate === account) await checkAccount(check, id);
    else if (game) await (aggregate === game.round ? checkRound(check, game, id) : checkVenue(check, game, id, alarms));
    else await collect(check.replay(aggregate));
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    check.report(`${stream} cannot be checked to its end: ${(error as Error).message}`);
  }
  return check;
}

/**
 * Everything but the log and the books.
 *
 * There is no snapshot, and none is needed: commits never change, so each stream is checked as far as it had got when
 * it was read, against commits of the same transactions. Memory holds a few pages of commits, never a whole table.
 */
export async function reconcileEvents({ db, games }: Store, onProgress?: Progress): Promise<Reconciliation> {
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
  const [alarms, mended] = await Promise.all([readWakeups(db), readMended(db)]);

  // A read can see half of a transaction that is still being applied. A real difference is there the second time.
  const checkTwice = async (ahead: ReadAhead): Promise<Findings> => {
    const first = await checkStream(new StreamCheck({ db, games }, ahead.stream, mended, ahead), alarms);
    const { stream, differences, equations, head, commits } =
      first.differences.length > 0
        ? await checkStream(new StreamCheck({ db, games }, ahead.stream, mended), alarms)
        : first;
    return { stream, differences, equations, head, commits };
  };
  for await (const check of pMapIterable(streamsReadAhead({ db, games }), checkTwice, AT_ONCE)) {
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
  const checkRecordTwice = async (item: Item & { pk: string }): Promise<string | null> =>
    (await checkRecord({ db, games }, item, heads)) && checkRecord({ db, games }, item, heads);
  for await (const difference of pMapIterable(scan<Item & { pk: string }>(db, "state"), checkRecordTwice, AT_ONCE)) {
    totals.records++;
    report(difference);
  }
  differences.sort();
  for (const [currency, terms] of Object.entries(totals.currencies)) report(checkEquation(currency, terms));
  return { ok: differences.length === 0, ...totals };
}

/** The books' check reads each entry's commit by its hash, so the log's need not read those that it found in place. */
async function checkBooksAndLog(runtime: Runtime, log: LogInHand, report: (difference: string) => void): Promise<void> {
  let matched = 0;
  const ofBooks = await checkProjections(runtime, (postings) => {
    for (const { entry, commit } of postings) {
      if (entry.index === matched && commit?.hash === entry.hash && placeOf(commit) === placeOf(entry)) matched++;
    }
  });
  await checkLog(runtime, log, matched, report);
  ofBooks.forEach(report);
}

/** Proves the tables and the log from the events, and writes nothing. `kept` is a checkpoint that the log must extend. */
export async function reconcile(runtime: Runtime, onProgress?: Progress, kept?: Checkpoint): Promise<Reconciliation> {
  const ofLog = { differences: [] as string[], unlisted: 0 };
  const report = (difference: string): void => list(ofLog, difference);
  const log = await checkLogHead(runtime, report, kept);
  // Side by side, so that each part works while the other waits for the database.
  const parts = [reconcileEvents(runtime, onProgress), checkBooksAndLog(runtime, log, report)] as const;
  await Promise.allSettled(parts);
  const [result] = await Promise.all(parts);
  for (const difference of ofLog.differences) list(result, difference);
  result.unlisted += ofLog.unlisted;
  return { ...result, ok: result.differences.length === 0, checkpoint: log.head?.checkpoint ?? null };
}
