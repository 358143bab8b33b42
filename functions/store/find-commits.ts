import { checkHash, placeOf } from "../../domain/audit/chain.ts";
import type { Commit } from "../../domain/commit.ts";
import { getItems, projectionOf } from "./batch.ts";
import { type CommitItem, toCommit } from "./commit-item.ts";
import { type Database, query } from "./database.ts";
import { unpack } from "./packing.ts";
import { nativeSha256 } from "./sha256.ts";
import { commitItems, type Versions } from "./streams.ts";
import { everyShard, SHARDS, TIME_INDEX } from "./tables.ts";
import { END_OF_TIME, type Span } from "./time-index.ts";

export type Place = Pick<Commit, "stream" | "version">;

/** A commit as the sequencer sees it. Its JSON is left unparsed, so that no damage to it can stall the log. */
export interface Found extends Place, Pick<Commit, "at" | "prev" | "hash"> {
  body: string;
  indexed: boolean;
}

const FOUND = ["stream", "version", "at", "prev", "hash", "body", "shard"];
const WHOLE = [...FOUND, "private"];
const PAGE_SIZE = 250;

const hexOf = (bytes: unknown): string | null =>
  bytes instanceof Uint8Array && bytes.length === 32 ? Buffer.from(bytes).toString("hex") : null;

function toFound({ stream, version, at, prev, hash, body, shard }: CommitItem): Found[] {
  const entry = hexOf(hash);
  if (entry === null) return [];
  return [
    { stream, version, at, prev: hexOf(prev), hash: entry, body: String(unpack(body)), indexed: shard !== undefined },
  ];
}

/** The time index, oldest first, in lists of `size` but for the last. */
export async function* findIndexed(
  db: Database,
  { from, to }: Span,
  size: number,
  attributes = FOUND,
): AsyncGenerator<Found[]> {
  if (from > to) return;
  const shards = everyShard(SHARDS.time).map((shard) =>
    query<CommitItem>(db, "events", {
      IndexName: TIME_INDEX.name,
      KeyConditionExpression: "#shard = :shard AND #at BETWEEN :from AND :to",
      ExpressionAttributeValues: { ":shard": shard, ":from": from, ":to": to },
      Limit: Math.min(size, PAGE_SIZE),
      ...projectionOf(attributes),
    }),
  );
  const next = async (items: AsyncIterator<CommitItem>): Promise<CommitItem | undefined> => (await items.next()).value;
  const readers = await Promise.all(shards.map(async (items) => ({ items, first: await next(items) })));
  let found: Found[] = [];
  for (;;) {
    const oldest = readers.reduce((a, b) => ((b.first?.at ?? Infinity) < (a.first?.at ?? Infinity) ? b : a));
    if (!oldest.first) break;
    if (found.push(...toFound(oldest.first)) === size) {
      yield found;
      found = [];
    }
    oldest.first = await next(oldest.items);
  }
  if (found.length > 0) yield found;
}

/** The whole time index, without what the commits say. */
export const findAllHashes = (db: Database, size: number): AsyncGenerator<(Place & Pick<Found, "at" | "hash">)[]> =>
  findIndexed(db, { from: 0, to: END_OF_TIME }, size, ["stream", "version", "at", "hash", "shard"]);

export async function* findInStream(db: Database, stream: string, versions: Versions): AsyncGenerator<Found> {
  for await (const item of commitItems(db, stream, versions)) yield* toFound(item);
}

export const nameOf = ({ stream, version }: Place): string => `${version}#${stream}`;

/** Those of the commits that exist, in no order and without their cached states. */
export function itemsAt(db: Database, places: readonly Place[], attributes = WHOLE): Promise<CommitItem[]> {
  const keys = new Map(places.map(({ stream, version }) => [nameOf({ stream, version }), { stream, version }]));
  return getItems<CommitItem>(db, "events", [...keys.values()], attributes);
}

export const findAt = async (db: Database, places: readonly Place[]): Promise<Found[]> =>
  (await itemsAt(db, places, FOUND)).flatMap(toFound);

/** Every commit of each stream before the version given, oldest first, in a few calls for many short streams. */
export async function readCommitsBefore(db: Database, ends: readonly Place[]): Promise<Map<string, Commit[]>> {
  const places = ends.flatMap(({ stream, version }) =>
    Array.from({ length: version - 1 }, (_, step) => ({ stream, version: step + 1 })),
  );
  const commits = new Map(ends.map(({ stream }): [string, Commit[]] => [stream, []]));
  const items = await itemsAt(db, places);
  for (const item of items.sort((a, b) => a.version - b.version)) commits.get(item.stream)?.push(toCommit(item));
  return commits;
}

/** Why a logged commit cannot be used. */
export class Unreadable {
  readonly cause: "lost" | "damaged";
  readonly detail: string;

  constructor(cause: Unreadable["cause"], detail: string) {
    this.cause = cause;
    this.detail = detail;
  }
}

function checkedCommit(item: CommitItem): Commit | Unreadable {
  let commit: Commit;
  try {
    commit = toCommit(item);
  } catch {
    return new Unreadable("damaged", `${placeOf(item)} cannot be read as a commit`);
  }
  const fault = checkHash(commit, nativeSha256);
  return fault ? new Unreadable("damaged", fault) : commit;
}

/** The commit of each entry, if the table still has it exactly as it was logged. */
export async function readLoggedCommits(
  db: Database,
  entries: readonly (Place & { hash: string })[],
): Promise<(Commit | Unreadable)[]> {
  const items = new Map((await itemsAt(db, entries)).map((item) => [hexOf(item.hash), item]));
  return entries.map((entry) => {
    const item = items.get(entry.hash);
    return item ? checkedCommit(item) : new Unreadable("lost", `${placeOf(entry)} is missing, or has been replaced`);
  });
}
