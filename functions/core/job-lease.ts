/*
 * A job that can be woken has a lease while it runs on Lambda. A wake-up that finds the lease only marks it, so however
 * many come, they start one run. The lease guards no data: without it there are more runs or later ones, and nothing worse.
 */
import { isAhead } from "../../domain/clock.ts";
import { allOf } from "../store/conditions.ts";
import { getItem } from "../store/database.ts";
import { deleteRecord, putIfTagged, writeAlone } from "../store/transaction.ts";
import type { Runtime } from "./runtime.ts";

/** For so long after a crash, wake-ups start nothing. */
const LEASE_MS = 10_000;

interface Lease {
  /** Null until the run that was started for it takes it. */
  holder: string | null;
  /** There has been a wake-up since the holder last looked. */
  woken: boolean;
  until: number;
  tag: string;
}

export const leasePartition = (job: string): string => `job#${job}`;
const keyOf = (job: string) => ({ pk: leasePartition(job), sk: "-" });
const newId = ({ randomBytes }: Runtime): string => randomBytes(8).toString("hex");
const readLease = ({ db }: Runtime, job: string): Promise<Lease | undefined> => getItem(db, "state", keyOf(job));

/** Undefined if the lease is no longer the one that was read. */
async function replace(
  runtime: Runtime,
  job: string,
  next: Omit<Lease, "tag">,
  read?: Lease,
): Promise<Lease | undefined> {
  const lease = { ...next, ...keyOf(job), tag: newId(runtime) };
  return (await writeAlone(runtime.db, putIfTagged(runtime.db, lease, read?.tag))) ? lease : undefined;
}

/** Leaves word that a job has work. True if no run will see that, so that the caller has to start one. */
export async function markWoken(runtime: Runtime, job: string): Promise<boolean> {
  for (;;) {
    const [read, now] = [await readLease(runtime, job), runtime.now()];
    const live = read && read.until > now && !isAhead(read.until, now) ? read : undefined;
    if (live?.woken) return false;
    const next = { holder: live?.holder ?? null, until: live?.until ?? now + LEASE_MS, woken: true };
    if (await replace(runtime, job, next, read)) return !live;
  }
}

/** One run's hold on a job. The latest run takes it from any other, so the schedule never depends on an earlier run. */
export class JobLease {
  private readonly id: string;
  private held: Lease | undefined;
  private hasLooked = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly job: string,
    private readonly onTaken: () => void,
  ) {
    this.id = newId(runtime);
  }

  /** Call it every second. True if there has been a wake-up since the last call, or another run may have left one. */
  async renew(): Promise<boolean> {
    const { runtime, job, held, hasLooked } = this;
    const [read, now] = [await readLease(runtime, job), runtime.now()];
    this.hasLooked = true;
    // Most runs find nothing to do and end before a second look, so they need write nothing.
    if (!read && !hasLooked) return false;
    if (held && read?.holder !== this.id) {
      this.onTaken();
      return false;
    }
    const isWoken = read !== undefined && (read.woken || !held);
    if (isWoken || !held || held.until - now < LEASE_MS / 2)
      this.held = (await replace(runtime, job, { holder: this.id, until: now + LEASE_MS, woken: false }, read)) ?? held;
    return isWoken;
  }

  /** False if a wake-up has come since the last look. */
  async release(): Promise<boolean> {
    const { db } = this.runtime;
    return !this.held || writeAlone(db, deleteRecord(db, keyOf(this.job), allOf(["tag", "=", this.held.tag])));
  }
}
