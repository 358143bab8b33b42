import { account } from "../../domain/account/account.ts";
import { type Commit, eventsOf, replay } from "../../domain/commit.ts";
import { invariant, present } from "../../domain/invariant.ts";
import { type Aggregate, type Event, streamName, upgraded } from "../../domain/stream.ts";
import { type CommitItem, cachedStateOf, hasValidMac, toCommit, unpacked } from "./commit-item.ts";
import { collect, type Database, getItem, query } from "./database.ts";

/** A stream as it stood after one of its commits, or before the first at version 0. */
export interface Snapshot<State> {
  state: State;
  version: number;
  hash: string;
  at: number;
}

export interface Versions {
  from?: number;
  to?: number | undefined;
  newestFirst?: boolean;
  pageSize?: number;
  /** Costs half, and may lack the latest commits. */
  mayLag?: boolean | undefined;
}

export function commitItems(db: Database, stream: string, versions: Versions = {}): AsyncGenerator<CommitItem> {
  const { from = 1, to = Number.MAX_SAFE_INTEGER, newestFirst, pageSize, mayLag } = versions;
  return query<CommitItem>(db, "events", {
    KeyConditionExpression: "#stream = :stream AND #version BETWEEN :from AND :to",
    ExpressionAttributeNames: { "#stream": "stream", "#version": "version" },
    ExpressionAttributeValues: { ":stream": stream, ":from": from, ":to": to },
    ScanIndexForward: !newestFirst,
    Limit: pageSize,
    ConsistentRead: !mayLag,
  });
}

export async function* readCommits(db: Database, stream: string, versions: Versions = {}): AsyncGenerator<Commit> {
  if (versions.to !== undefined && versions.to < (versions.from ?? 1)) return;
  for await (const item of commitItems(db, stream, versions)) yield toCommit(item);
}

export async function readCommit(db: Database, stream: string, version: number): Promise<Commit | undefined> {
  const item = await getItem<CommitItem>(db, "events", { stream, version });
  return item && toCommit(item);
}

export const unwritten = <State>(state: State): Snapshot<State> => ({ state, version: 0, hash: "", at: 0 });

async function newestItem(db: Database, stream: string, versions?: Versions): Promise<CommitItem | undefined> {
  const [[item]] = await Promise.all([
    collect(commitItems(db, stream, { ...versions, newestFirst: true, pageSize: 1 }), 1),
    db.stateMac?.ready(),
  ]);
  return item;
}

/** The state that is cached on an item, if it can be believed. */
function trustedState<State>(db: Database, aggregate: Aggregate<State, Event>, item: CommitItem): State | undefined {
  const isValid = hasValidMac(db, item);
  if (isValid === false) db.stateMac?.onBroken(item.stream, item.version);
  const cached = isValid && cachedStateOf(item);
  return cached ? upgraded(aggregate, cached) : undefined;
}

/** A long-lived stream as it stood after this item, unless that takes a replay. `db.stateMac` must be `ready`. */
export function cachedSnapshot<State>(
  db: Database,
  aggregate: Aggregate<State, Event>,
  stored: CommitItem,
): Snapshot<State> | undefined {
  const item = unpacked(stored);
  const state = trustedState(db, aggregate, item);
  if (state === undefined) return undefined;
  const commit = toCommit(item);
  // A commit from a later release must stop us, even though its state looks usable.
  eventsOf(aggregate, commit);
  return { state, version: commit.version, hash: commit.hash, at: commit.at };
}

/** Loads a stream at its head, or as it stood at `version`. A long-lived one costs one read at any age. */
export async function loadStream<State, E extends Event>(
  db: Database,
  aggregate: Aggregate<State, E>,
  id: string,
  version?: number,
  { mayLag }: Pick<Versions, "mayLag"> = {},
): Promise<Snapshot<State>> {
  const stream = streamName(aggregate, id);
  let snapshot = unwritten(aggregate.initialState);
  if (version === 0) return snapshot;
  if (aggregate.stateVersion !== undefined) {
    const head = await newestItem(db, stream, { to: version, mayLag });
    if (!head) return snapshot;
    const cached = cachedSnapshot(db, aggregate, head);
    if (cached) return cached;
  }
  for await (const commit of readCommits(db, stream, { to: version, mayLag })) {
    invariant(commit.version === snapshot.version + 1, `${stream} lacks version ${snapshot.version + 1}`);
    const state = replay(aggregate, [commit], snapshot.state);
    snapshot = { state, version: commit.version, hash: commit.hash, at: commit.at };
  }
  return snapshot;
}

/** An account's last version that is dated at or before a time, or 0. Times fall only at a correction, so this is a binary search. */
export async function versionAt(db: Database, stream: string, at: number): Promise<number> {
  const head = await newestItem(db, stream);
  if (!head || head.at <= at) return head?.version ?? 0;
  const isEarlier = async (version: number): Promise<boolean> =>
    present(await readCommit(db, stream, version), `${stream} version ${version}`).at <= at;
  let [low, high] = [0, head.version];
  for (const version of trustedState(db, account, head)?.timeFellAt?.toReversed() ?? []) {
    if (await isEarlier(version)) {
      low = version;
      break;
    }
    high = version;
  }
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (await isEarlier(middle)) low = middle;
    else high = middle;
  }
  return low;
}
