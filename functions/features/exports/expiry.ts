import type { Runtime } from "../../core/runtime.ts";
import { transact } from "../../store/transaction.ts";
import { type ExportJob, expiredExports, forgetExpiry } from "./records.ts";
import { exportStorageOf, fileKey } from "./storage.ts";

const DAY_MS = 86_400_000;

/** The times of a job that ends now. A failed one expires too, since it may have finished some files. */
export function endingNow({ now, config }: Runtime): Pick<ExportJob, "finishedAt" | "expiresAt"> {
  const finishedAt = now();
  return { finishedAt, expiresAt: finishedAt + config.exportDays * DAY_MS };
}

/** Deletes the files of each export whose time is up. The job stays, as the record of who exported what. */
export async function deleteExpiredFiles(runtime: Runtime, outOfTime: () => boolean): Promise<void> {
  const { db } = runtime;
  for await (const job of expiredExports(db, runtime.now())) {
    for (const { name } of job.files) await exportStorageOf(runtime).files.remove(fileKey(job.id, name));
    await transact(db, [forgetExpiry(db, job)]);
    if (outOfTime()) return;
  }
}
