import type { Runtime } from "../../core/runtime.ts";
import { transact } from "../../store/transaction.ts";
import { type ExportJob, putExportJob, readExportJob } from "./records.ts";

/** A job whose worker has saved nothing for this long is taken over. */
export const LEASE_MS = 45_000;

/** A lease that ends later than any worker could have set it comes from a wrong clock, and holds nothing. */
export const isLeased = ({ leasedUntil }: ExportJob, now: number): boolean =>
  leasedUntil > now && leasedUntil <= now + 2 * LEASE_MS;

export class LeaseLost extends Error {
  override name = "LeaseLost";
}

/** One worker's hold on a job. Every save renews it, and fails once another worker has taken the job. */
export class Lease {
  constructor(
    private readonly runtime: Runtime,
    public job: ExportJob,
  ) {}

  async save(changes: Partial<ExportJob>): Promise<void> {
    const { db, now, randomBytes } = this.runtime;
    const next = { ...this.job, leasedUntil: now() + LEASE_MS, ...changes, tag: randomBytes(8).toString("hex") };
    // The SDK's own retry of a write that landed fails the condition too.
    const saved =
      (await transact(db, putExportJob(db, next, this.job))) || (await readExportJob(db, next.id))?.tag === next.tag;
    if (!saved) throw new LeaseLost(`Another worker has taken export ${next.id}`);
    this.job = next;
  }
}
