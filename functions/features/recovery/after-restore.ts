import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { readWakeups } from "../../core/checks/check-venue.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { repairRecord } from "../../core/checks/records.ts";
import type { RestoreReport } from "../../core/checks/repairs.ts";
import { tasksBefore } from "../../core/commands/agenda.ts";
import { payDue } from "../../core/commands/dues.ts";
import { orThrow, RESTORER } from "../../core/commands/execute.ts";
import { noteOutsideChange } from "../../core/commands/notes.ts";
import { readMended } from "../../core/mended-round.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Archive } from "../../store/s3.ts";
import { lastCommitAt, type StateItem, type StreamHead, stateItems, streamHeads } from "../../store/scans.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";
import { END_OF_TIME } from "../../store/time-index.ts";
import { transact } from "../../store/transaction.ts";
import { lostCommits, movementsIn } from "./lost-commits.ts";
import { Mender, type Recovery } from "./mend-stream.ts";
import { Progress } from "./progress.ts";
import { renew } from "./renew.ts";

export interface RestoreOptions {
  /** Where the commits after the restore point still are. A data folder has none. */
  archive?: Archive | undefined;
  /** The time that the tables were restored to. It spares examining the streams that had ended long before. */
  restoredTo?: number | undefined;
  /** Takes no notice of an unfinished run. */
  startOver?: boolean | undefined;
}

/** Far more than the items of one transaction, or the two tables, can be apart. */
const MARGIN_MS = 3_600_000;

/** One stream's failure must not keep the others from being mended. */
function attempt({ report }: Recovery, subject: string, work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    (error: Error) => {
      report.failures.push({ venueId: subject, reason: error.message });
      return false;
    },
  );
}

/** Comes before any commit is added, which could take the very version that a stray record points to. */
function mendRecords(recovery: Recovery): Promise<void> {
  const { db } = recovery.runtime;
  async function mend(item: StateItem): Promise<void> {
    const writes = await repairRecord(recovery, recovery.features, item);
    // Of a record and its copy, mended side by side, one fails its condition and leaves both to the other.
    if (writes.length > 0 && (await transact(db, writes))) recovery.report.recordsMended++;
  }
  return recovery.progress.through({
    name: "records",
    read: stateItems,
    visit: (item) => attempt(recovery, item.pk, mend(item)),
  });
}

async function mendCuts(recovery: Recovery, since: number): Promise<void> {
  const { db } = recovery.runtime;
  const mender = new Mender(recovery, await readMended(db), await readWakeups(db));
  // The time index lists a round from its end on. One that is live may have lost its last commit, however old the rest.
  const isSuspect = ({ stream, at, shard }: StreamHead): boolean =>
    at >= since || (shard === undefined && recovery.runtime.games.ofStream(stream, "round") !== undefined);
  await recovery.progress.through({
    name: "cuts",
    read: streamHeads,
    visit: async (head) => !isSuspect(head) || attempt(recovery, head.stream, mender.visit(head.stream)),
  });
}

function renewVenues(recovery: Recovery): Promise<void> {
  const { runtime, report } = recovery;
  async function visit({ stream }: StreamHead): Promise<boolean> {
    const [game, { id }] = [runtime.games.ofStream(stream, "venue"), splitStreamName(stream)];
    if (!game) return true;
    report.venues++;
    const renewed = async (voiding: boolean): Promise<void> => {
      const { reseeded, voided } = await renew(runtime, game, id, { voiding });
      if (reseeded) report.seedsReplaced++;
      if (voided) report.roundsVoided.push(voided);
    };
    if (await attempt(recovery, id, renewed(true))) return true;
    // A round that cannot be voided is no reason to leave the next one's seed in place.
    await renewed(false).catch(() => {});
    return false;
  }
  return recovery.progress.through({ name: "venues", read: streamHeads, visit });
}

async function payWhatIsDue(recovery: Recovery): Promise<void> {
  const { runtime } = recovery;
  for (const shard of everyShard(SHARDS.agenda)) {
    for await (const task of tasksBefore(runtime.db, shard, END_OF_TIME)) {
      if (task.kind !== "due") continue;
      await attempt(
        recovery,
        task.roundId,
        payDue(runtime, runtime.games.of(task.roundId), task, RESTORER).then(orThrow),
      );
    }
  }
}

async function recoverFrom(recovery: Recovery, archive: Archive, since: number): Promise<void> {
  const { runtime, report, repairs } = recovery;
  const lost = await lostCommits(runtime.db, repairs, archive, since);
  report.lost = lost.flatMap(movementsIn);
  const byAccount = new Map<string, typeof lost>();
  for (const commit of lost) byAccount.set(commit.stream, [...(byAccount.get(commit.stream) ?? []), commit]);
  for (const [stream, commits] of byAccount) {
    for (const { bringBack } of repairs)
      if (bringBack) await attempt(recovery, stream, bringBack(splitStreamName(stream).id, commits));
  }
}

/**
 * Makes restored tables fit for play. It mends the transactions that the restore cut, and voids every open round and
 * replaces every waiting server seed, since play after the backup may have revealed them. Every step can be taken twice.
 */
export async function afterRestore(
  given: Runtime,
  features: readonly Integrity[],
  options: RestoreOptions = {},
): Promise<RestoreReport> {
  // A casino may have settled these rounds already, so nothing is sent to one unasked.
  const runtime = { ...given, holdOutbox: true };
  const { archive, restoredTo, startOver = false } = options;
  // Without the keys every venue would fail for the one reason.
  await runtime.sealingKeys();
  const startedAt = runtime.now();
  const fresh = { startedAt, restoredTo: restoredTo ?? (await lastCommitAt(runtime.db, startedAt)) };
  const progress = await Progress.open(runtime.db, fresh, startOver);
  const report: RestoreReport = {
    ...{ resumed: progress.resumed ? isoTime(progress.run.startedAt) : null, venues: 0, seedsReplaced: 0 },
    ...{ roundsVoided: [], cutsMended: [], recordsMended: 0, stuck: 0, protectionRestored: 0 },
    ...{ log: null, lost: null, failures: [] },
  };
  const restore = { runtime, report, platforms: new Set<string>() };
  const repairs = features.flatMap((feature) => feature.repairs?.(restore) ?? []);
  const recovery = { ...restore, features, repairs, progress };

  for (const each of repairs) await each.first?.();
  await mendRecords(recovery);
  for (const each of repairs) await each.beforeNewCommits?.(progress.isDone("log"));
  await progress.markDone("log");
  await mendCuts(recovery, restoredTo === undefined ? -Infinity : restoredTo - MARGIN_MS);
  await renewVenues(recovery);
  await payWhatIsDue(recovery);
  if (archive) await recoverFrom(recovery, archive, (restoredTo ?? progress.run.restoredTo) - MARGIN_MS);
  const reason = `The tables were restored to ${isoTime(restoredTo ?? progress.run.restoredTo)}, or their seeds had leaked.`;
  await noteOutsideChange(runtime, `after-restore/${isoTime(progress.run.startedAt)}`, reason);
  for (const each of repairs) await each.last?.();
  if (report.failures.length === 0) await progress.finish();
  report.roundsVoided.sort();
  return report;
}
