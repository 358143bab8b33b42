import { DAY_MS } from "../../../domain/calendar.ts";
import type { Runtime } from "../../core/runtime.ts";
import { transact } from "../../store/transaction.ts";
import {
  dueSweeps,
  type ExportJob,
  expiredExports,
  forgetExpiry,
  forgetSweep,
  putSweep,
  readExportJob,
} from "./records.ts";
import { exportStorageOf, fileKey } from "./storage.ts";

/** The times of a job that ends now. A failed one expires too, since it may have finished some files. */
export function endingNow({ now, config }: Runtime): Pick<ExportJob, "finishedAt" | "expiresAt"> {
  const finishedAt = now();
  return { finishedAt, expiresAt: finishedAt + config.exportDays * DAY_MS };
}

/** A restore loses the jobs of later exports, but not their files. Those are kept as long as a new export's are. */
export async function expireStrayFiles(runtime: Runtime): Promise<void> {
  await transact(runtime.db, [putSweep(runtime.db, runtime.now() + runtime.config.exportDays * DAY_MS)]);
}

/** False if the time ran out first. */
async function deleteStrayFiles(runtime: Runtime, outOfTime: () => boolean): Promise<boolean> {
  const { files } = exportStorageOf(runtime);
  for await (const key of files.list("exports/")) {
    const [, id, name] = key.split("/");
    if (!id || !name || (await readExportJob(runtime.db, id))) continue;
    await files.remove(key);
    if (outOfTime()) return false;
  }
  return true;
}

/** Deletes the files of each export whose time is up. The job stays, as the record of who exported what. */
export async function deleteExpiredFiles(runtime: Runtime, outOfTime: () => boolean): Promise<void> {
  const { db } = runtime;
  for await (const job of expiredExports(db, runtime.now())) {
    for (const { name } of job.files) await exportStorageOf(runtime).files.remove(fileKey(job.id, name));
    await transact(db, [forgetExpiry(db, job)]);
    if (outOfTime()) return;
  }
  for await (const sweep of dueSweeps(db, runtime.now())) {
    if (!(await deleteStrayFiles(runtime, outOfTime))) return;
    await transact(db, [forgetSweep(db, sweep)]);
  }
}
