import { placeOf } from "../../../../domain/audit/chain.ts";
import { isAhead } from "../../../../domain/clock.ts";
import type { Commit } from "../../../../domain/commit.ts";
import { present } from "../../../../domain/invariant.ts";
import { raiseAlarm } from "../../../core/alarms.ts";
import { noteOutsideChange } from "../../../core/commands/notes.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { Unreadable } from "../../../store/find-commits.ts";
import { transact, type Write } from "../../../store/transaction.ts";
import {
  beginningOf,
  ENTRIES_AT_ONCE,
  type LogHead,
  loggedBefore,
  readEntries,
  readLogHead,
  settledBefore,
  skippingDamagedCommits,
} from "../../log/index.ts";
import { firstOpenDay } from "../days.ts";
import { getTotals, type Progress, putProgress, putTotals, tagged } from "../records.ts";
import { dayOfSubtotal, totalsIn } from "../subtotals.ts";
import { begunAgain, openBooks } from "../time-zone.ts";
import { addUp, type Posting, postingsFor } from "./entries.ts";

/** With the progress, this many fill a transaction. */
const MAX_SUBTOTALS = 99;

/** As many of the postings, from the first on, as one transaction has room for. */
function fitting(postings: Posting[]): Posting[] {
  const names = new Set<string>();
  const over = postings.findIndex(({ subtotals }) => {
    for (const name of subtotals.keys()) names.add(name);
    return names.size > MAX_SUBTOTALS;
  });
  return over < 0 ? postings : postings.slice(0, over);
}

/** Hands the commits to the features that follow the log, and notes any damage. A repeat changes nothing. */
export async function tellConsumers(runtime: Runtime, postings: readonly Posting[], timeZone: string): Promise<void> {
  const commits = postings.flatMap(({ commit }) => commit ?? []);
  const rounds = new Map(postings.map(({ commit, round }) => [commit, round]));
  const unrecorded: Unreadable[] = [];
  for (const consume of present(runtime.logConsumers, "the log's consumers")) {
    const work = (some: readonly Commit[]): Promise<never[]> =>
      consume(runtime, some, timeZone, (commit) => rounds.get(commit)).then(() => []);
    unrecorded.push(...(await skippingDamagedCommits(runtime, commits, work)));
  }
  for (const fault of [...postings.map(({ skipped }) => skipped), ...unrecorded]) {
    // A commit that is lost may be a restore's doing, which `after-restore` records.
    if (fault instanceof Unreadable && fault.cause === "damaged") {
      await noteOutsideChange(
        runtime,
        fault.detail,
        `The books leave out what rests on a damaged record: ${fault.detail}.`,
      );
    }
  }
  for (const { entry } of postings.filter(({ entry }) => entry.broken)) {
    const why = `${placeOf(entry)} does not follow the last commit that the log had of its stream.`;
    await noteOutsideChange(runtime, `${entry.stream}@${entry.version}`, why);
  }
}

/** The books are as complete as the log that they have counted all of. */
function caughtUp(runtime: Runtime, books: Progress, { cursors }: LogHead): Progress {
  const settled = settledBefore(runtime);
  const logged = loggedBefore(runtime, cursors);
  const upgrading = cursors.readTo < settled ? books.upgrading : undefined;
  return { ...books, completeBefore: Math.max(books.completeBefore, logged), upgrading };
}

interface Step {
  next: Progress;
  writes: Write[];
  /** The final days that it changes, or the first that it opens again. */
  amended: string[];
  /** What was worked out and found no room, which is most of a batch when many platforms are busy. */
  left?: Posting[];
}

async function nextPostings(runtime: Runtime, { position, timeZone }: Progress, head: LogHead): Promise<Posting[]> {
  const entries = await readEntries(logStorageOf(runtime).files, head.size, position, position + ENTRIES_AT_ONCE);
  return postingsFor(runtime, entries, timeZone);
}

async function nextStep(runtime: Runtime, books: Progress, head: LogHead, left: Posting[]): Promise<Step> {
  const { db } = runtime;
  const { edition, timeZone } = books;
  if (books.beginning !== beginningOf(head)) {
    return { next: { ...begunAgain(runtime, books), beginning: beginningOf(head) }, writes: [], amended: [] };
  }
  const settled = settledBefore(runtime);
  if (isAhead(books.completeBefore, settled)) {
    const next = { ...books, completeBefore: Math.min(settled, head.cursors.completeBefore) };
    return { next, writes: [], amended: firstOpenDay(next) < firstOpenDay(books) ? [firstOpenDay(next)] : [] };
  }
  const waiting = left.length > 0 ? left : await nextPostings(runtime, books, head);
  const postings = fitting(waiting);
  await tellConsumers(runtime, postings, timeZone);
  const skipped = postings.filter(({ commit }) => !commit).map(({ entry }) => entry.index);
  if (skipped.length > 0) runtime.logger.warn("the books pass over entries whose commits are gone", { skipped });

  const names = [...new Set(postings.flatMap(({ subtotals }) => [...subtotals.keys()]))];
  const stored = new Map((await getTotals(db, edition, names)).map((subtotal) => [subtotal.sk, totalsIn(subtotal)]));
  const position = books.position + postings.length;
  const open = firstOpenDay(books);
  return {
    next: position < head.size ? { ...books, position } : caughtUp(runtime, { ...books, position }, head),
    writes: [...addUp(stored, postings)].map(([name, totals]) => putTotals(db, edition, name, totals, position)),
    amended: [...new Set(names.flatMap((name) => dayOfSubtotal(name) ?? []))].filter((day) => day < open),
    left: waiting.slice(postings.length),
  };
}

/**
 * Brings the books up to the log, and answers how many entries that took. A batch is added up and written once, in one
 * transaction with the position after it, so nothing is counted twice however many projectors run.
 */
export async function project(runtime: Runtime, budgetMs = Infinity): Promise<number> {
  const { db } = runtime;
  const began = runtime.elapsed();
  let books = await openBooks(runtime);
  const [head, start] = [await readLogHead(db), books.position];
  let waiting: Posting[] = [];
  while (head) {
    const { next, writes, amended, left = [] } = await nextStep(runtime, books, head, waiting);
    if (tagged(next).tag === books.tag) break;
    if (await transact(db, [putProgress(db, next, books), ...writes])) {
      if (amended.length > 0) raiseAlarm(runtime, "DayAmended", { days: amended });
      books = tagged(next);
      waiting = left;
    } else {
      books = await openBooks(runtime);
      waiting = [];
      // Another projector may have seen a later head, whose end this one knows nothing of.
      if (books.position >= head.size) break;
    }
    if (runtime.elapsed() - began > budgetMs) break;
  }
  return Math.max(0, books.position - start);
}
