import { gunzipSync, gzipSync } from "node:zlib";
import { pMapIterable } from "p-map";
import { checkHash } from "../../../domain/audit/chain.ts";
import { DAY_MS } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import { isoTime } from "../../../domain/round.ts";
import type { Archive } from "../../store/s3.ts";
import { nativeSha256 } from "../../store/sha256.ts";

export const FILES_AT_ONCE = 8;

export const ARCHIVE_PREFIX = "commits/";

/** A commit with all that its hash covers. The nested parts are JSON text, since Athena lower-cases nested names. */
export type ArchiveRow = Omit<Commit, "events" | "private"> & { events: string; private: string };

export interface ArchiveFile {
  key: string;
  body: Buffer;
}

function rowOf(commit: Commit): ArchiveRow {
  return { ...commit, events: JSON.stringify(commit.events), private: JSON.stringify(commit.private) };
}

/** The archive's days are UTC's, whatever the books' time zone. */
export const archiveDayOf = (at: number): string => isoTime(at).slice(0, 10);

export const folderOf = (day: string): string => `${ARCHIVE_PREFIX}day=${day}/`;
const nameOf = (lines: string): string => `${nativeSha256(lines)}.jsonl.gz`;

export function daysBetween(from: number, to: number): string[] {
  const [first, last] = [Math.floor(from / DAY_MS), Math.floor(to / DAY_MS)];
  return Array.from({ length: last - first + 1 }, (_, index) => archiveDayOf((first + index) * DAY_MS));
}

/** One file of JSON lines for each UTC day, named by its content, so that a batch sent again makes no second file. */
export function archiveFiles(commits: readonly Commit[]): ArchiveFile[] {
  const days = new Map<string, string>();
  for (const commit of commits) {
    const day = archiveDayOf(commit.at);
    days.set(day, `${days.get(day) ?? ""}${JSON.stringify(rowOf(commit))}\n`);
  }
  return [...days].map(([day, lines]) => ({
    key: folderOf(day) + nameOf(lines),
    body: gzipSync(lines),
  }));
}

/** Null for a file that cannot be read, holds a commit which does not match its hash, or does not match a `key` given. */
export function commitsIn(file: Uint8Array, key?: string): Commit[] | null {
  try {
    const lines = gunzipSync(file).toString();
    if (key !== undefined && !key.endsWith(nameOf(lines))) return null;
    const rows: ArchiveRow[] = lines
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    const commits = rows.map((row) => ({ ...row, events: JSON.parse(row.events), private: JSON.parse(row.private) }));
    return commits.every((each) => checkHash(each, nativeSha256) === null) ? commits : null;
  } catch {
    return null;
  }
}

/** The commits of some days, or of all. They come in no order, and some twice. A damaged file gives none. */
export async function* archivedCommits(
  archive: Archive,
  days: readonly string[] | undefined,
  onDamaged: (key: string) => void,
): AsyncGenerator<Commit> {
  const read = async (key: string): Promise<[string, Commit[] | null]> => [key, commitsIn(await archive.get(key))];
  for (const prefix of days?.map(folderOf) ?? [ARCHIVE_PREFIX]) {
    for await (const [key, commits] of pMapIterable(archive.list(prefix), read, { concurrency: FILES_AT_ONCE })) {
      if (commits) yield* commits;
      else onDamaged(key);
    }
  }
}
