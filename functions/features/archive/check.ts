import { checkHash } from "../../../domain/audit/chain.ts";
import type { Commit } from "../../../domain/commit.ts";
import { batchesOf, settleAll } from "../../core/batches.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type CommitItem, toCommit } from "../../store/commit-item.ts";
import { scan } from "../../store/database.ts";
import type { Archive } from "../../store/s3.ts";
import { everyShard } from "../../store/tables.ts";
import type { Span } from "../../store/time-index.ts";
import { archiveDayOf, archivedCommits, archiveFiles, daysBetween } from "./archive.ts";

export interface ArchiveCheck {
  /** The table's commits that were looked for. */
  commits: number;
  /** By UTC day, how many of them the archive lacked. */
  missing: Record<string, number>;
  /** How many of those it has now been given. */
  filled: number;
  /** Files that cannot be read, or that hold a commit which does not match its hash. They count for nothing. */
  damaged: string[];
}

const SEGMENTS = 8;
const COMMITS_A_FILE = 2000;
/** The archiver gathers commits for a minute, and may have to send them again. */
const LAG_MS = 10 * 60_000;

/** A set holds 16 million values at most, so there is one for each first byte of a hash. The next eight tell it apart. */
class Hashes {
  private readonly sets = Array.from({ length: 256 }, () => new Set<bigint>());

  add(hash: string): void {
    this.setOf(hash)?.add(BigInt(`0x${hash.slice(2, 18)}`));
  }

  has(hash: string): boolean {
    return this.setOf(hash)?.has(BigInt(`0x${hash.slice(2, 18)}`)) ?? false;
  }

  private setOf(hash: string): Set<bigint> | undefined {
    return this.sets[Number.parseInt(hash.slice(0, 2), 16)];
  }
}

/**
 * Looks in the archive for every commit of the table, or of a period, and with `fill` adds those that it lacks. The time
 * index leaves out live rounds and venues, so this scans the whole table either way.
 */
export async function checkArchive(
  { db, now }: Runtime,
  archive: Archive,
  { period, fill = false }: { period?: Span | undefined; fill?: boolean | undefined } = {},
): Promise<ArchiveCheck> {
  const report: ArchiveCheck = { commits: 0, missing: {}, filled: 0, damaged: [] };
  const startedAt = now();
  const archived = new Hashes();
  const days = period && daysBetween(period.from, period.to);
  for await (const { hash } of archivedCommits(archive, days, (key) => report.damaged.push(key))) archived.add(hash);

  const mayBeOnItsWay = (at: number): boolean => at > startedAt - LAG_MS && at < now() + LAG_MS;
  async function* lacking(segment: number): AsyncGenerator<Commit> {
    for await (const item of scan<CommitItem>(db, "events", { Segment: segment, TotalSegments: SEGMENTS })) {
      const { at } = item;
      if (period && (at < period.from || at > period.to)) continue;
      // Adding a commit twice does no harm, so a backfill leaves none to the archiver.
      if (!fill && mayBeOnItsWay(at)) continue;
      report.commits++;
      if (archived.has(Buffer.from(item.hash).toString("hex"))) continue;
      report.missing[archiveDayOf(at)] = (report.missing[archiveDayOf(at)] ?? 0) + 1;
      if (!fill) continue;
      // A commit that has been changed in the table must not be locked away as if it were the record.
      const commit = toCommit(item);
      if (checkHash(commit) === null) yield commit;
    }
  }
  await settleAll(
    everyShard(SEGMENTS).map(async (segment) => {
      for await (const commits of batchesOf(lacking(segment), COMMITS_A_FILE)) {
        for (const { key, body } of archiveFiles(commits)) await archive.put(key, body);
        report.filled += commits.length;
      }
    }),
  );
  return report;
}
