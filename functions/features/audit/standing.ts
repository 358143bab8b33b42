import type { Integrity } from "../../core/checks/integrity.ts";
import type { FinalDay, Step, Walk, WalkTerms } from "../../core/checks/walk.ts";
import type { Runtime } from "../../core/runtime.ts";
import { checkHome } from "../../store/home.ts";
import { counting } from "./counting.ts";
import { MAX_EXAMPLES, reportFindings } from "./findings.ts";
import { type Lap, type Progress, readProgress, saveProgress } from "./progress.ts";
import { followRestoreNotes } from "./restore-notes.ts";
import { stretchChecker } from "./stretches.ts";
import { records, streams } from "./table-walks.ts";

const HOUR_MS = 3_600_000;
/** A lap begins when a day has become final. If the books are stuck, it begins after this long. */
const LONGEST_REST_MS = 26 * HOUR_MS;
const SECOND_LOOK_AFTER_MS = 1000;
/** A part that follows play gets this many reads for each one that another gets. */
const FOLLOWERS_SHARE = 4;

function isDue(progress: Progress | undefined, final: FinalDay | undefined, now: number): boolean {
  if (!progress?.last || progress.current) return true;
  const { day, startedAt } = progress.last;
  return (final !== undefined && final.day !== day) || Math.abs(now - startedAt) > LONGEST_REST_MS;
}

/** A read can see half of a transaction that is still being applied. A real difference is there the second time. */
async function stepTwice(terms: WalkTerms, walk: Walk, cursor: unknown): Promise<Step<unknown>> {
  const first = await walk.step(terms, cursor);
  if (first.differences.length === 0) return first;
  await terms.runtime.sleep(SECOND_LOOK_AFTER_MS);
  const second = await walk.step(terms, cursor);
  return {
    ...second,
    differences: [...new Set(first.differences)].filter((each) => second.differences.includes(each)),
  };
}

type Advance = Omit<Progress, "tag" | "spent"> & Pick<Step<unknown>, "outcome">;

/** Takes a part's next step, in a new lap if none is under way. Undefined if it has nothing to go over. */
async function advance(terms: WalkTerms, walk: Walk, progress: Progress | undefined): Promise<Advance | undefined> {
  const { runtime, final } = terms;
  const { part } = walk;
  const { current, last = null } = progress ?? {};
  const from = current ? progress?.cursor : await walk.begin(terms, progress?.cursor);
  if (from === undefined) return undefined;
  const before: Lap = current ?? {
    startedAt: runtime.now(),
    day: final?.day ?? null,
    checked: 0,
    differences: 0,
    examples: [],
  };
  const { cursor, outcome, checked, differences } = await stepTwice(terms, walk, from);
  await reportFindings(runtime, part, { lap: before, last }, differences);
  const unlisted = differences.filter((each) => !before.examples.includes(each));
  const lap: Lap = {
    ...before,
    checked: before.checked + checked,
    differences: before.differences + unlisted.length,
    examples: [...before.examples, ...unlisted].slice(0, MAX_EXAMPLES),
  };
  const steppedAt = runtime.now();
  const laps = outcome === "done" ? { current: null, last: { ...lap, finishedAt: steppedAt } } : { current: lap, last };
  return { part, cursor, outcome, steppedAt, ...laps };
}

/**
 * Moves each part of the standing audit on, for as long as the hour's reads and `budgetMs` last. It answers whether only
 * the time has stopped it. A part that fails holds up no other, and fails the run at its end.
 */
export async function runAudit(given: Runtime, features: readonly Integrity[], budgetMs: number): Promise<boolean> {
  // Restored tables differ from the log until `after-restore` has accounted for it.
  await checkHome(given.db);
  const [stopAt, hour] = [given.elapsed() + budgetMs, Math.floor(given.now() / HOUR_MS)];
  // The reads that no part's progress has been charged with yet.
  let reads = 0;
  const runtime = counting(given, (more) => (reads += more));
  const { db } = runtime;
  const [progress, final] = await Promise.all([
    readProgress(db),
    features.find(({ finalDay }) => finalDay)?.finalDay?.(runtime),
  ]);
  const walks = [streams, records(features), ...features.flatMap(({ walks = [] }) => walks)] as Walk[];
  const due = new Set(walks.filter(({ part }) => isDue(progress.get(part), final, runtime.now())));
  const spentBy = ({ part }: Walk): number => {
    const spent = progress.get(part)?.spent;
    return spent?.hour === hour ? spent.reads : 0;
  };
  const hasReads = (): boolean =>
    walks.reduce((sum, walk) => sum + spentBy(walk), reads) < runtime.config.auditReadsPerHour;
  const mayGoOn = (): boolean => hasReads() && runtime.elapsed() < stopAt;
  if (due.size === 0 || !hasReads()) return false;

  const restoreNotes = await followRestoreNotes(db, mayGoOn);
  if (!restoreNotes) return false;
  const terms: WalkTerms = {
    runtime,
    final,
    restoreNotes,
    checkStretches: stretchChecker(runtime, features, restoreNotes),
  };

  /** False if the part can do no more in this run. */
  async function moveOn(walk: Walk): Promise<boolean> {
    const read = progress.get(walk.part);
    const { outcome, ...next } = (await advance(terms, walk, read)) ?? {};
    if (!("part" in next)) return false;
    const spent = { hour, reads: spentBy(walk) + reads };
    reads = 0;
    const saved = await saveProgress(db, { ...next, spent }, read);
    progress.set(walk.part, saved ?? { ...next, spent, tag: "" });
    return saved !== undefined && outcome === "more";
  }

  const failures: unknown[] = [];
  const share = (walk: Walk): number => spentBy(walk) / (walk.followsPlay ? FOLLOWERS_SHARE : 1);
  // Of those with an equal share, as at the start of an hour, the one that has waited longest goes first.
  const waited = ({ part }: Walk): number => progress.get(part)?.steppedAt ?? 0;
  while (due.size > 0 && mayGoOn()) {
    const [walk] = [...due].sort((a, b) => share(a) - share(b) || waited(a) - waited(b)) as [Walk];
    const goesOn = await moveOn(walk).catch((error) => void failures.push(error));
    if (!goesOn) due.delete(walk);
  }
  if (failures.length > 0) throw failures[0];
  return due.size > 0 && hasReads();
}
