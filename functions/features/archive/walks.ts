// A day's files are named by their content, and come in no order. So the standing audit first reads them, and notes by
// time which commits each one holds. Then it goes through the day in the time index, and looks each commit up in those notes.
import pMap from "p-map";
import { placeOf } from "../../../domain/audit/chain.ts";
import { DAY_MS } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import { present } from "../../../domain/invariant.ts";
import type { Step, Walk } from "../../core/checks/walk.ts";
import type { Runtime } from "../../core/runtime.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { findHashes, type HashedPlace } from "../../store/find-commits.ts";
import { timeKey } from "../../store/tables.ts";
import type { Span } from "../../store/time-index.ts";
import { putRecord, writeAlone } from "../../store/transaction.ts";
import { archiveDayOf, commitsIn, FILES_AT_ONCE, folderOf } from "./archive.ts";

const FILES_A_STEP = 16;
const COMMITS_A_STEP = 1000;
/** Of each shard of the index. */
const PAGE_SIZE = 32;
const SLOT_MS = 600_000;
/** Eight bytes of a hash, as hexadecimal digits. */
const SHORT_HASH = 16;
/** Far more than the archiver takes over a commit. */
const PATIENCE_MS = 30 * 60_000;

/** The commits that one file holds of one slot of time. */
interface Contents {
  file: string;
  hashes: Uint8Array;
  seenAt: number;
}

/** The check of one day, which starts at `from`. */
interface Visit {
  startedAt: number;
  /** The last file that has been read. */
  after?: string | undefined;
  /** Set once all have been: the time from which the commits are yet to be looked up. */
  lookingFrom?: number;
  /** The first commit that the files lacked. */
  lacking?: string | undefined;
  /** The one that the visit before found lacking, and that may have been on its way. */
  suspect?: string | undefined;
}

/** The days from `from` up to, but without, `to`. Both are midnights in UTC. */
interface Days extends Span {
  visit?: Visit;
}

const archiveOf = ({ archive }: Runtime) => present(archive, "the archive");
const midnightBefore = (at: number): number => Math.floor(at / DAY_MS) * DAY_MS;
const slotOf = (at: number): string => timeKey(Math.floor(at / SLOT_MS) * SLOT_MS);
const contentsOf = (at: number): string => `audit#archive#${archiveDayOf(at)}`;

async function noteContents(db: Database, file: string, commits: readonly Commit[], seenAt: number): Promise<void> {
  const slots = new Map<string, Commit[]>();
  for (const commit of commits) slots.get(slotOf(commit.at))?.push(commit) ?? slots.set(slotOf(commit.at), [commit]);
  for (const [slot, within] of slots) {
    const hashes = Buffer.from(within.map(({ hash }) => hash.slice(0, SHORT_HASH)).join(""), "hex");
    await writeAlone(db, putRecord(db, { pk: contentsOf(Number(slot)), sk: `${slot}#${file}`, file, hashes, seenAt }));
  }
}

async function readFiles(runtime: Runtime, days: Days, visit: Visit): Promise<Step<Days>> {
  const archive = archiveOf(runtime);
  const files = await collect(archive.list(folderOf(archiveDayOf(days.from)), visit.after), FILES_A_STEP);
  async function read(file: string): Promise<string[]> {
    const commits = commitsIn(await archive.get(file), file);
    if (commits) await noteContents(runtime.db, file, commits, visit.startedAt);
    return commits ? [] : [`the archive's file ${file} has been changed`];
  }
  const differences = (await pMap(files, read, { concurrency: FILES_AT_ONCE })).flat();
  const next = files.length === FILES_A_STEP ? { after: files.at(-1) } : { lookingFrom: days.from };
  return { cursor: { ...days, visit: { ...visit, ...next } }, outcome: "more", checked: files.length, differences };
}

/** The span's first commits, and the time that they go up to. It never stops within a millisecond. */
async function firstCommits(db: Database, span: Span): Promise<{ commits: HashedPlace[]; to: number }> {
  const commits: HashedPlace[] = [];
  for await (const some of findHashes(db, span, PAGE_SIZE)) {
    for (const commit of some) {
      if (commits.length >= COMMITS_A_STEP && commit.at !== commits.at(-1)?.at) return { commits, to: commit.at - 1 };
      commits.push(commit);
    }
  }
  return { commits, to: span.to };
}

/** The short hashes that the files have held of a span, and the files that are gone with some that no other has. */
async function heldIn(runtime: Runtime, span: Span, visit: Visit): Promise<{ held: Set<string>; missing: string[] }> {
  const slots = { from: slotOf(span.from), to: `${slotOf(span.to)}$` };
  const held = new Set<string>();
  const gone: [file: string, hashes: string[]][] = [];
  for await (const { file, hashes, seenAt } of partition<Contents>(runtime.db, contentsOf(span.from), slots)) {
    const isThere = seenAt === visit.startedAt || (await collect(archiveOf(runtime).list(file), 1)).length > 0;
    const short =
      Buffer.from(hashes)
        .toString("hex")
        .match(new RegExp(`.{${SHORT_HASH}}`, "g")) ?? [];
    if (isThere) for (const hash of short) held.add(hash);
    else gone.push([file, short]);
  }
  const missing = gone.filter(([, hashes]) => hashes.some((hash) => !held.has(hash)));
  for (const hash of missing.flatMap(([, hashes]) => hashes)) held.add(hash);
  return { held, missing: missing.map(([file]) => file) };
}

/** A file is written after its commits, so none with a commit from this time on can have been lawfully deleted. */
const lockedFrom = (runtime: Runtime): number =>
  Math.ceil((runtime.now() - archiveOf(runtime).lockDays * DAY_MS) / SLOT_MS) * SLOT_MS;

async function lookUp(runtime: Runtime, days: Days, visit: Visit, lookingFrom: number): Promise<Step<Days>> {
  const [from, nextDay] = [Math.max(lookingFrom, lockedFrom(runtime)), days.from + DAY_MS];
  if (from >= nextDay) return { cursor: { from: nextDay, to: days.to }, outcome: "more", checked: 0, differences: [] };
  const { commits, to } = await firstCommits(runtime.db, { from, to: nextDay - 1 });
  const { held, missing } = await heldIn(runtime, { from, to }, visit);
  const differences = missing.map((file) => `the archive's file ${file} is missing`);
  const lacking = commits.filter(({ hash }) => !held.has(hash.slice(0, SHORT_HASH))).map(placeOf);
  const next = { ...visit, lookingFrom: to + 1, lacking: visit.lacking ?? lacking[0] };
  if (visit.suspect !== undefined && lacking.includes(visit.suspect)) {
    differences.push(`the archive lacks commits of ${archiveDayOf(from)}, such as ${visit.suspect}`);
    next.lacking = visit.suspect;
  }
  const step = { outcome: "more", checked: 0, differences } as const;
  if (to + 1 < nextDay) return { ...step, cursor: { ...days, visit: next } };
  if (next.lacking === undefined || next.lacking === visit.suspect)
    return { ...step, cursor: { from: nextDay, to: days.to } };
  // An archiver that has been down can still catch up for as long as the table's stream remembers, which is a day.
  const startedAt = Math.max(runtime.now() + PATIENCE_MS, nextDay + DAY_MS);
  return { ...step, cursor: { ...days, visit: { startedAt, suspect: next.lacking } } };
}

const step: Walk<Days>["step"] = async ({ runtime }, days) => {
  const { from, to, visit } = days;
  const idle = { cursor: days, checked: 0, differences: [] };
  if (!visit) {
    const [[first] = []] = await collect(findHashes(runtime.db, { from, to: to - 1 }, 1), 1);
    if (!first) return { ...idle, outcome: "done" };
    const cursor = { from: midnightBefore(first.at), to, visit: { startedAt: runtime.now() } };
    return { ...idle, cursor, outcome: "more" };
  }
  const waitMs = visit.startedAt - runtime.now();
  // A longer wait is a wrong clock's doing.
  if (waitMs > 0 && waitMs <= DAY_MS) return { ...idle, outcome: "waiting" };
  return visit.lookingFrom === undefined
    ? readFiles(runtime, days, visit)
    : lookUp(runtime, days, visit, visit.lookingFrom);
};

const endOfLastDay = ({ now, config }: Runtime): number => midnightBefore(now() - config.finalAfterSeconds * 1000);

/** The days since the last lap. The first lap takes only the last day. */
export const newArchive: Walk<Days> = {
  part: "new-archive",
  followsPlay: true,
  async begin({ runtime }, last) {
    const to = endOfLastDay(runtime);
    return runtime.archive && { from: Math.min(last?.to ?? to, to - DAY_MS), to };
  },
  step,
};

export const wholeArchive: Walk<Days> = {
  part: "archive",
  begin: async ({ runtime }) => runtime.archive && { from: 0, to: endOfLastDay(runtime) - DAY_MS },
  step,
};
