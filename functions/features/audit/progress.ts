import type { Day } from "../../../domain/calendar.ts";
import type { AuditPart } from "../../core/checks/walk.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { putIfTagged, writeAlone } from "../../store/transaction.ts";

/** One time over all of a part's data. */
export interface Lap {
  startedAt: number;
  /** The last day that was final then. */
  day: Day | null;
  checked: number;
  differences: number;
  /** The first few of them. */
  examples: string[];
}

export interface Progress {
  part: AuditPart;
  cursor: unknown;
  current: Lap | null;
  last: (Lap & { finishedAt: number }) | null;
  steppedAt: number;
  /** The reads that it has used in one hour of the clock. */
  spent: { hour: number; reads: number };
  tag: string;
}

export const PROGRESS = "audit#progress";
export const RESTORES = "audit#restores";

export async function readProgress(db: Database): Promise<Map<AuditPart, Progress>> {
  const items = await collect(partition<{ sk: AuditPart; progress: string; tag: string }>(db, PROGRESS));
  return new Map(items.map(({ sk, progress, tag }) => [sk, { ...JSON.parse(progress), tag }]));
}

/** Undefined if another run has moved the part on since it was `read`. */
export async function saveProgress(
  db: Database,
  next: Omit<Progress, "tag">,
  read: Progress | undefined,
): Promise<Progress | undefined> {
  const tag = String(Number(read?.tag ?? 0) + 1);
  const put = putIfTagged(db, { pk: PROGRESS, sk: next.part, progress: JSON.stringify(next), tag }, read?.tag);
  return (await writeAlone(db, put)) ? { ...next, tag } : undefined;
}
