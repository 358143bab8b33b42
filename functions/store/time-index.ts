import type { Commit } from "../../domain/commit.ts";
import { type CommitItem, toCommit } from "./commit-item.ts";
import { type Database, query } from "./database.ts";
import { everyShard, SHARDS, TIME_INDEX } from "./tables.ts";

/** Both ends included. */
export interface Span {
  from: number;
  to: number;
}

export const END_OF_TIME = 10 ** 15 - 1;

/** A page of every shard is in memory at once, and the heap grows to several times what is live. */
const PAGE_SIZE = 100;

interface Reading {
  newestFirst?: boolean;
  pageSize?: number;
}

/** One shard of the time index, oldest first unless told. It may lack the latest commits. */
async function* indexedCommits(
  db: Database,
  shard: number,
  { from, to }: Span,
  { newestFirst, pageSize = PAGE_SIZE }: Reading = {},
): AsyncGenerator<Commit> {
  if (from > to) return;
  const items = query<CommitItem>(db, "events", {
    IndexName: TIME_INDEX.name,
    KeyConditionExpression: "#shard = :shard AND #at BETWEEN :from AND :to",
    ExpressionAttributeNames: { "#shard": "shard", "#at": "at" },
    ExpressionAttributeValues: { ":shard": shard, ":from": from, ":to": to },
    ScanIndexForward: !newestFirst,
    Limit: pageSize,
  });
  for await (const item of items) yield toCommit(item);
}

/** All that happened in one millisecond. A reader that stops between two moments can go on from the time alone. */
export interface Moment {
  at: number;
  commits: Commit[];
}

const inOrder = (a: Commit, b: Commit): number =>
  a.stream === b.stream ? a.version - b.version : a.stream < b.stream ? -1 : 1;

/** Merges sources that are each in order of time. */
export async function* momentsOf(
  sources: readonly AsyncIterator<Commit>[],
  newestFirst = false,
): AsyncGenerator<Moment> {
  const next = async (source: AsyncIterator<Commit>): Promise<Commit | undefined> => (await source.next()).value;
  const readers = await Promise.all(sources.map(async (source) => ({ source, head: await next(source) })));
  for (;;) {
    const times = readers.flatMap(({ head }) => head?.at ?? []);
    if (times.length === 0) return;
    const at = (newestFirst ? Math.max : Math.min)(...times);
    const commits: Commit[] = [];
    for (const reader of readers) {
      for (; reader.head?.at === at; reader.head = await next(reader.source)) commits.push(reader.head);
    }
    yield { at, commits: commits.sort(inOrder) };
  }
}

export const indexedMoments = (db: Database, span: Span, reading: Reading = {}): AsyncGenerator<Moment> =>
  momentsOf(
    everyShard(SHARDS.time).map((shard) => indexedCommits(db, shard, span, reading)),
    reading.newestFirst,
  );
