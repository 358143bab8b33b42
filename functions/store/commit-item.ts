import { timingSafeEqual } from "node:crypto";
import type { Commit } from "../../domain/commit.ts";
import type { CachedState } from "../../domain/stream.ts";
import type { Database } from "./database.ts";
import { type Packable, pack, unpack } from "./packing.ts";
import { SHARDS, shardOf } from "./tables.ts";

/** A commit in the events table. JSON text marshals faster than nested maps, and binary hashes take half the room. */
export interface CommitItem {
  stream: string;
  version: number;
  at: number;
  /** `{format, commandId, actor, events}` */
  body: Packable;
  private: string;
  prev?: Uint8Array;
  hash: Uint8Array;
  /** `[stateVersion, state]`. A cache, outside the hash. */
  state?: Packable;
  /** The MAC of `state` as text. Elsewhere "sealed" means encrypted, but a stored name keeps its spelling. */
  seal?: Uint8Array | undefined;
  /** Present on the commits that the time index lists. */
  shard?: number;
}

export interface NewCommit {
  commit: Commit;
  cached: CachedState | null;
  indexed: boolean;
}

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");

export function toItem({ commit, cached, indexed }: NewCommit): CommitItem {
  const { stream, version, at, format, commandId, actor, events, prev, hash } = commit;
  return {
    stream,
    version,
    at,
    body: JSON.stringify({ format, commandId, actor, events }),
    private: JSON.stringify(commit.private),
    hash: Buffer.from(hash, "hex"),
    ...(prev !== null && { prev: Buffer.from(prev, "hex") }),
    ...(cached && { state: JSON.stringify([cached.version, cached.state]) }),
    ...(indexed && { shard: shardOf(stream, SHARDS.time) }),
  };
}

/** A write is billed by the kilobyte. This much is left of the first beside the names, numbers, hashes and MAC. */
const ROOM_FOR_TEXT = 860;

/** Packs as little of an item with a cached state as brings it within one write unit. The events stay plain if they can. */
export function packed(item: CommitItem): CommitItem {
  const fits = ({ stream, body, private: hidden, state = "" }: CommitItem): boolean =>
    [stream, body, hidden, state].reduce((sum, part) => sum + Buffer.byteLength(part), 0) <= ROOM_FOR_TEXT;
  if (item.state === undefined || fits(item)) return item;
  const smaller = { ...item, state: pack(unpack(item.state)) };
  return fits(smaller) ? smaller : { ...smaller, body: pack(unpack(item.body)) };
}

export const unpacked = (item: CommitItem): CommitItem => ({
  ...item,
  body: unpack(item.body),
  ...(item.state !== undefined && { state: unpack(item.state) }),
});

export function toCommit(item: CommitItem): Commit {
  const { format, commandId, actor, events } = JSON.parse(unpack(item.body)) as Commit;
  const { stream, version, at } = item;
  const chain = { prev: item.prev ? toHex(item.prev) : null, hash: toHex(item.hash) };
  return { format, stream, version, at, commandId, actor, events, ...chain, private: JSON.parse(item.private) };
}

export const macOf = ({ stateMac }: Database, { stream, version, hash, state }: CommitItem): Buffer | undefined =>
  state === undefined ? undefined : stateMac?.of(`${JSON.stringify([stream, version, toHex(hash)])}${unpack(state)}`);

/** Whether an item's cached state is the one that was written with it. Null if it has no MAC, or we have no key. */
export function hasValidMac(db: Database, item: CommitItem): boolean | null {
  const due = item.seal === undefined ? undefined : macOf(db, item);
  if (!due) return null;
  return item.seal instanceof Uint8Array && item.seal.length === due.length && timingSafeEqual(item.seal, due);
}

export function cachedStateOf(item: CommitItem): CachedState | null {
  if (item.state === undefined) return null;
  const [version, state] = JSON.parse(unpack(item.state)) as [number, unknown];
  return { version, state };
}
