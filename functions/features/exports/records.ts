import type { ExportFile, ExportTerms } from "../../../domain/books/export-terms.ts";
import type { Thresholds } from "../../../domain/books/sizes.ts";
import type { Sums } from "../../../domain/books/totals.ts";
import type { Currency } from "../../../domain/money.ts";
import { type Database, getItem, partition } from "../../store/database.ts";
import { timeKey } from "../../store/tables.ts";
import type { Span } from "../../store/time-index.ts";
import { deleteRecord, putIfTagged, putRecord, type Write } from "../../store/transaction.ts";

export const EXPORT_STATUSES = ["queued", "running", "done", "failed"] as const;

export interface ExportJob extends ExportTerms {
  /** Sorts by time. */
  id: string;
  status: (typeof EXPORT_STATUSES)[number];
  requestedBy: string;
  requestedAt: number;
  timeZone: string;
  /** The period, cut short at the time of the request. */
  span: Span;
  final: boolean;
  /** Those in force at the period's start. */
  thresholds: Thresholds;
  /** Of each currency that the export can hold. Jobs of release 0.1.0 lack this and `requestReason`. */
  decimals?: Record<Currency, number>;
  requestReason?: string | null;
  /** Where the rows go on from. Each kind of export has its own kind of position. */
  position: unknown;
  /** From 0 to 1. */
  progress: number;
  rows: number;
  totals: Sums;
  /** The stored pieces of the file that is being written. */
  pieces: { key: string; rows: number; bytes: number }[];
  files: ExportFile[];
  leasedUntil: number;
  /** Turns taken since the last one that got anywhere. */
  tries: number;
  reason: string | null;
  /** The manifest's time of making, fixed before it is written, so that any worker writes the same bytes. */
  signedAt: number | null;
  /** The log's, when the manifest was signed. */
  checkpoint?: string | null;
  finishedAt: number | null;
  /** When its files are deleted. Exports that were finished before release 0.3.0 lack it, and are kept. */
  expiresAt?: number;
  tag: string;
}

const JOBS = "export#jobs";
const QUEUE = "export#queue";
const EXPIRIES = "export#expiries";
const SWEEPS = "export#sweeps";

const expiryKey = ({ id, expiresAt = 0 }: ExportJob): { pk: string; sk: string } => ({
  pk: EXPIRIES,
  sk: `${timeKey(expiresAt)}#${id}`,
});

interface JobItem {
  job: string;
}

export async function readExportJob(db: Database, id: string): Promise<ExportJob | undefined> {
  const item = await getItem<JobItem>(db, "state", { pk: JOBS, sk: id });
  return item && JSON.parse(item.job);
}

/** Newest first, from the one with this id. */
export async function* readExportJobs(
  db: Database,
  from: string | undefined,
  pageSize: number,
): AsyncGenerator<ExportJob> {
  const range = { newestFirst: true, pageSize, ...(from !== undefined && { to: from }) };
  for await (const { job } of partition<JobItem>(db, JOBS, range)) yield JSON.parse(job);
}

/** Stores a job, if no one else has since it was `read`, and keeps the queue in step. */
export function putExportJob(db: Database, job: ExportJob, read: ExportJob | undefined): Write[] {
  const writes = [putIfTagged(db, { pk: JOBS, sk: job.id, job: JSON.stringify(job), tag: job.tag }, read?.tag)];
  if (!read) writes.push(putRecord(db, { pk: QUEUE, sk: job.id }));
  if (job.finishedAt !== null) writes.push(deleteRecord(db, { pk: QUEUE, sk: job.id }));
  if (job.expiresAt !== undefined) writes.push(putRecord(db, { ...expiryKey(job), id: job.id }));
  return writes;
}

/** The jobs whose time is up and whose files are still there. */
export async function* expiredExports(db: Database, now: number): AsyncGenerator<ExportJob> {
  for await (const { id } of partition<{ id: string }>(db, EXPIRIES, { to: timeKey(now + 1) })) {
    const job = await readExportJob(db, id);
    if (job) yield job;
  }
}

/** A sweep looks for files that belong to no job. Its key is the time at which it is due. */
export const putSweep = (db: Database, at: number): Write => putRecord(db, { pk: SWEEPS, sk: timeKey(at) });
export const forgetSweep = (db: Database, sk: string): Write => deleteRecord(db, { pk: SWEEPS, sk });

export async function* dueSweeps(db: Database, now: number): AsyncGenerator<string> {
  for await (const { sk } of partition<{ sk: string }>(db, SWEEPS, { to: timeKey(now) })) yield sk;
}

export const forgetExpiry = (db: Database, job: ExportJob): Write => deleteRecord(db, expiryKey(job));

/** The unfinished jobs, oldest first. */
export async function* queuedExportIds(db: Database): AsyncGenerator<string> {
  for await (const { sk } of partition<{ sk: string }>(db, QUEUE)) yield sk;
}
