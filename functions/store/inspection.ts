import { isDeepStrictEqual } from "node:util";
import { placeOf, UNREADABLE } from "../../domain/audit/chain.ts";
import { shownCommit } from "../../domain/audit/evidence.ts";
import type { Commit } from "../../domain/commit.ts";
import type { CachedState } from "../../domain/stream.ts";
import { type CommitItem, cachedStateOf, hasValidMac, toCommit } from "./commit-item.ts";
import { collect, type Database, getItem, type Item, scan } from "./database.ts";
import { itemsAt, type Place } from "./find-commits.ts";
import { commitItems, type Versions } from "./streams.ts";
import { SHARDS } from "./tables.ts";
import type { Write } from "./transaction.ts";

/** An item of the events table, read by someone who does not trust it. */
export interface Inspected {
  commit: Commit;
  cached: CachedState | null;
  /** Null where there is no MAC to check. */
  validMac: boolean | null;
  /** Whether readers of the time index will come across it. */
  indexed: boolean;
}

function attempt<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

function inspectedCommit(item: CommitItem): Commit {
  const commit = attempt(() => toCommit(item));
  if (commit && shownCommit.safeParse(commit).success) return commit;
  const { stream, version } = item;
  const husk = { format: 0, stream, version, at: 0, commandId: "", events: [], prev: null, private: { salt: "" } };
  return { ...husk, actor: "system", hash: UNREADABLE };
}

function inspect(db: Database, item: CommitItem): Inspected {
  const { shard } = item;
  return {
    commit: inspectedCommit(item),
    cached: attempt(() => cachedStateOf(item)),
    validMac: attempt(() => hasValidMac(db, item)),
    indexed: shard !== undefined && Number.isInteger(shard) && shard >= 0 && shard < SHARDS.time,
  };
}

/** Every item of a stream, oldest first, unless told. A damaged one does not end the reading. */
export async function* inspectStream(db: Database, stream: string, versions?: Versions): AsyncGenerator<Inspected> {
  await db.stateMac?.ready();
  for await (const item of commitItems(db, stream, { from: Number.MIN_SAFE_INTEGER, ...versions }))
    yield inspect(db, item);
}

/** The last item that a stream has before a version. */
export async function inspectBefore(db: Database, stream: string, version: number): Promise<Inspected | undefined> {
  return (await collect(inspectStream(db, stream, { to: version - 1, newestFirst: true, pageSize: 1 }), 1))[0];
}

/** The next items of a scan of the events table. Only the last page has fewer than `size`. */
export async function inspectPage(db: Database, after: Place | undefined, size: number): Promise<Inspected[]> {
  await db.stateMac?.ready();
  const items = scan<CommitItem>(db, "events", { ExclusiveStartKey: after, Limit: size });
  return (await collect(items, size)).map((item) => inspect(db, item));
}

export async function inspectCommit(db: Database, stream: string, version: number): Promise<Commit | undefined> {
  const item = await getItem<CommitItem>(db, "events", { stream, version });
  return item && inspectedCommit(item);
}

/** Those of the commits that exist, by `placeOf`, in a call for each hundred. */
export async function inspectCommits(db: Database, places: readonly Place[]): Promise<Map<string, Commit>> {
  return new Map((await itemsAt(db, places)).map((item) => [placeOf(item), inspectedCommit(item)]));
}

/** Whether the state table holds what this put would write. */
export async function presenceOf(db: Database, put: Write): Promise<"there" | "missing" | "changed"> {
  const expected = put.Put?.Item ?? {};
  const stored = await getItem(db, "state", { pk: expected.pk, sk: expected.sk });
  if (!stored) return "missing";
  return isWrittenBy(stored, put) ? "there" : "changed";
}

/** Whether an item of the state table is exactly what this put would write, its key included. */
export const isWrittenBy = (stored: Item, put: Write): boolean => isDeepStrictEqual(stored, put.Put?.Item);

export interface Scanned {
  stream: string;
  /** Undefined for a stream that is too long to hold in memory. */
  items: Inspected[] | undefined;
}

/**
 * Every stream that has any item, also one whose first commit is gone. It trusts no register or index. A scan keeps a
 * partition key's items together, in the order of their sort key.
 */
export async function* streamsInTable(db: Database, mostItems: number): AsyncGenerator<Scanned> {
  await db.stateMac?.ready();
  let [stream, items]: [string | undefined, CommitItem[]] = [undefined, []];
  const scanned = (stream: string): Scanned => ({
    stream,
    items: items.length > mostItems ? undefined : items.map((item) => inspect(db, item)),
  });
  for await (const item of scan<CommitItem>(db, "events")) {
    if (item.stream !== stream) {
      if (stream !== undefined) yield scanned(stream);
      [stream, items] = [item.stream, []];
    }
    if (items.length <= mostItems) items.push(item);
  }
  if (stream !== undefined) yield scanned(stream);
}
