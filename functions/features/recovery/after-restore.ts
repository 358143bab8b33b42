import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { tasksBefore } from "../../core/commands/agenda.ts";
import { payDue } from "../../core/commands/dues.ts";
import { orThrow, RESTORER } from "../../core/commands/execute.ts";
import { noteOutsideChange } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { lastCommitAt, type StateItem, type StreamHead, stateItems, streamHeads } from "../../store/scans.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";
import { END_OF_TIME } from "../../store/time-index.ts";
import { transact } from "../../store/transaction.ts";
import type { Archive } from "../archive/index.ts";
import { readMended, readWakeups } from "../audit/index.ts";
import { type LogRestored, restoreLog } from "../log/index.ts";
import { bringBackProtection } from "../protection/index.ts";
import { rebuild } from "../reports/index.ts";
import { countOf, deliveryIn, holdPending, isOutboxCopy, readOutbox } from "../wallets/index.ts";
import { type LostMovement, lostCommits, movementsIn } from "./lost-commits.ts";
import { Mender, type Mends } from "./mend-stream.ts";
import { Progress } from "./progress.ts";
import { renew } from "./renew.ts";
import { mendRecord } from "./stray-records.ts";

export interface RestoreOptions {
  /** Where the commits after the restore point still are. A data folder has none. */
  archive?: Archive | undefined;
  /** The time that the tables were restored to. It spares examining the streams that had ended long before. */
  restoredTo?: number | undefined;
  /** Takes no notice of an unfinished run. */
  startOver?: boolean | undefined;
}

/** What this run did. After one that was interrupted, that is the rest. */
export interface RestoreReport extends Mends {
  /** When the run began that this one went on with, if any. */
  resumed: string | null;
  /** The tables and machines found. */
  venues: number;
  seedsReplaced: number;
  /** How many transactions with casinos now wait for a person. */
  stuck: number;
  /** Exclusions, limits and suspensions. */
  protectionRestored: number;
  log: LogRestored | null;
  /** Null without an archive. */
  lost: LostMovement[] | null;
  /** Play is not safe until there are none. `venueId` may also name an account, a round or a record. */
  failures: { venueId: string; reason: string }[];
}

/** Far more than the items of one transaction, or the two tables, can be apart. */
const MARGIN_MS = 3_600_000;

interface Job {
  runtime: Runtime;
  progress: Progress;
  report: RestoreReport;
  /** Those of the config, and any other that is found to have an outbox. */
  platforms: Set<string>;
}

/** One stream's failure must not keep the others from being mended. */
function attempt({ report }: Job, subject: string, work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    (error: Error) => {
      report.failures.push({ venueId: subject, reason: error.message });
      return false;
    },
  );
}

/** Comes before any commit is added, which could take the very version that a stray record points to. */
function mendRecords(job: Job): Promise<void> {
  const { db } = job.runtime;
  async function mend(item: StateItem): Promise<void> {
    if (isOutboxCopy(item)) job.platforms.add(deliveryIn(item).platform);
    const writes = await mendRecord(job.runtime, item);
    // Of a record and its copy, mended side by side, one fails its condition and leaves both to the other.
    if (writes.length > 0 && (await transact(db, writes))) job.report.recordsMended++;
  }
  return job.progress.through({
    name: "records",
    read: stateItems,
    visit: (item) => attempt(job, item.pk, mend(item)),
  });
}

async function mendCuts(job: Job, since: number): Promise<void> {
  const { db } = job.runtime;
  const mender = new Mender(job.runtime, await readMended(db), await readWakeups(db), job.report);
  // The time index lists a round from its end on. One that is live may have lost its last commit, however old the rest.
  const isSuspect = ({ stream, at, shard }: StreamHead): boolean =>
    at >= since || (shard === undefined && job.runtime.games.ofStream(stream, "round") !== undefined);
  await job.progress.through({
    name: "cuts",
    read: streamHeads,
    visit: async (head) => !isSuspect(head) || attempt(job, head.stream, mender.visit(head.stream)),
  });
}

function renewVenues(job: Job): Promise<void> {
  const { runtime, report } = job;
  async function visit({ stream }: StreamHead): Promise<boolean> {
    const [game, { id }] = [runtime.games.ofStream(stream, "venue"), splitStreamName(stream)];
    if (!game) return true;
    report.venues++;
    const renewed = async (voiding: boolean): Promise<void> => {
      const { reseeded, voided } = await renew(runtime, game, id, { voiding });
      if (reseeded) report.seedsReplaced++;
      if (voided) report.roundsVoided.push(voided);
    };
    if (await attempt(job, id, renewed(true))) return true;
    // A round that cannot be voided is no reason to leave the next one's seed in place.
    await renewed(false).catch(() => {});
    return false;
  }
  return job.progress.through({ name: "venues", read: streamHeads, visit });
}

async function payWhatIsDue(job: Job): Promise<void> {
  const { runtime } = job;
  for (const shard of everyShard(SHARDS.agenda)) {
    for await (const task of tasksBefore(runtime.db, shard, END_OF_TIME)) {
      if (task.kind !== "due") continue;
      await attempt(job, task.roundId, payDue(runtime, runtime.games.of(task.roundId), task, RESTORER).then(orThrow));
    }
  }
}

async function recoverFrom(job: Job, archive: Archive, since: number): Promise<void> {
  const { runtime, report } = job;
  const lost = await lostCommits(runtime, archive, since);
  report.lost = lost.flatMap(movementsIn);
  const byAccount = new Map<string, typeof lost>();
  for (const commit of lost) byAccount.set(commit.stream, [...(byAccount.get(commit.stream) ?? []), commit]);
  for (const [stream, commits] of byAccount) {
    const count = (restored: number): void => {
      report.protectionRestored += restored;
    };
    await attempt(job, stream, bringBackProtection(runtime, splitStreamName(stream).id, commits).then(count));
  }
}

/**
 * Makes restored tables fit for play. It mends the transactions that the restore cut, and voids every open round and
 * replaces every waiting server seed, since play after the backup may have revealed them. Every step can be taken twice.
 */
export async function afterRestore(given: Runtime, options: RestoreOptions = {}): Promise<RestoreReport> {
  // A casino may have settled these rounds already, so nothing is sent to one unasked.
  const runtime = { ...given, holdOutbox: true };
  const { archive, restoredTo, startOver = false } = options;
  // Without the keys every venue would fail for the one reason.
  await runtime.sealingKeys();
  const startedAt = runtime.now();
  const run = { startedAt, restoredTo: restoredTo ?? (await lastCommitAt(runtime.db, startedAt)) };
  const progress = await Progress.open(runtime.db, run, startOver);
  const report: RestoreReport = {
    ...{ resumed: progress.resumed ? isoTime(progress.run.startedAt) : null, venues: 0, seedsReplaced: 0 },
    ...{ roundsVoided: [], cutsMended: [], recordsMended: 0, stuck: 0, protectionRestored: 0 },
    ...{ log: null, lost: null, failures: [] },
  };
  const job = { runtime, progress, report, platforms: new Set(Object.keys(runtime.config.platforms)) };

  await holdPending(runtime);
  await mendRecords(job);
  // The log must know which commits are lost before others take their versions.
  report.log = await restoreLog(runtime, { again: progress.isDone("log") });
  await progress.markDone("log");
  await mendCuts(job, restoredTo === undefined ? -Infinity : restoredTo - MARGIN_MS);
  await renewVenues(job);
  await payWhatIsDue(job);
  if (archive) await recoverFrom(job, archive, (restoredTo ?? progress.run.restoredTo) - MARGIN_MS);
  for (const platform of job.platforms) report.stuck += countOf(await readOutbox(runtime.db, platform), "stuck");
  const reason = `The tables were restored to ${isoTime(restoredTo ?? progress.run.restoredTo)}, or their seeds had leaked.`;
  await noteOutsideChange(runtime, `after-restore/${isoTime(progress.run.startedAt)}`, reason);
  // The books may have counted commits that are gone.
  for (const reason of (await rebuild(runtime)).unreadable) report.failures.push({ venueId: "the books", reason });
  if (report.failures.length === 0) await progress.finish();
  report.roundsVoided.sort();
  return report;
}
