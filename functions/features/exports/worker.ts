import { UnknownEvent } from "../../../domain/commit.ts";
import { BrokenInvariant } from "../../../domain/invariant.ts";
import type { Runtime } from "../../core/runtime.ts";
import { checkShards } from "../../store/shards.ts";
import { deleteExpiredFiles, endingNow } from "./expiry.ts";
import { isLeased, Lease, LeaseLost } from "./lease.ts";
import { type ExportJob, queuedExportIds, readExportJob } from "./records.ts";
import { clearPieces, SIZES, type Sizes, writeFiles } from "./write-files.ts";

/** A job fails after this many turns in a row that got nowhere. */
export const MAX_TRIES = 8;

export interface ExportRun {
  done: string[];
  failed: string[];
}

async function workOn(runtime: Runtime, job: ExportJob, outOfTime: () => boolean, sizes: Sizes): Promise<ExportJob> {
  const lease = new Lease(runtime, job);
  const fail = async (reason: string): Promise<void> => {
    await lease.save({ status: "failed", reason, ...endingNow(runtime) });
    await clearPieces(runtime, lease.job.pieces);
  };
  try {
    if (job.tries >= MAX_TRIES) {
      await fail(`It got no further in ${MAX_TRIES} tries. The exporter's log says why. Ask for it again.`);
    } else {
      await lease.save({ status: "running", tries: job.tries + 1 });
      await writeFiles(runtime, lease, outOfTime, sizes);
    }
  } catch (error) {
    if (error instanceof LeaseLost) return job;
    runtime.logger.error("an export was interrupted", { exportId: job.id, error });
    const lasting = error instanceof UnknownEvent || error instanceof BrokenInvariant;
    // A casino's staff read this, and the error may name another casino's player.
    const detail = lasting && job.platform === undefined ? `: ${error.message}` : "";
    // If this fails too, the lease runs out by itself.
    await (lasting
      ? fail(`The record cannot be read${detail}. Run croupier reconcile.`)
      : lease.save({ leasedUntil: 0 })
    ).catch(() => {});
  }
  return lease.job;
}

/** Works off the queue, oldest first, and then deletes expired files, until the time is up. Any number may run at once. */
export async function runExports(runtime: Runtime, outOfTime: () => boolean, sizes = SIZES): Promise<ExportRun> {
  await checkShards(runtime.db);
  const run: ExportRun = { done: [], failed: [] };
  for await (const id of queuedExportIds(runtime.db)) {
    const job = await readExportJob(runtime.db, id);
    if (!job || job.finishedAt !== null || isLeased(job, runtime.now())) continue;
    const { status } = await workOn(runtime, job, outOfTime, sizes);
    if (status === "done" || status === "failed") run[status].push(id);
    if (outOfTime()) break;
  }
  await deleteExpiredFiles(runtime, outOfTime);
  return run;
}
