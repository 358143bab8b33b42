import { BatchWriteCommand } from "@aws-sdk/lib-dynamodb";

import { type Aggregate, type Event, streamName } from "../../domain/stream.ts";
import { getItems, slicesOf } from "./batch.ts";
import { type CommitItem, toCommit } from "./commit-item.ts";
import { collect, type Database, type Item, storeFailure } from "./database.ts";
import { cachedSnapshot, commitItems, loadStream, type Snapshot } from "./streams.ts";

const ITEMS_PER_WRITE = 25;

/** The hash of a stream's last commit, from that commit alone. */
export async function headHash(db: Database, stream: string): Promise<string | undefined> {
  const [item] = await collect(commitItems(db, stream, { newestFirst: true, pageSize: 1 }), 1);
  return item && toCommit(item).hash;
}

/** The version at which a stream was last seen. It says where to look, and may be lost, late or wrong without harm. */
export interface Bookmark {
  stream: string;
  version: number;
}

const bookmarkKey = (stream: string): Item => ({ pk: `head#${stream}`, sk: "-" });

/** Of several for one stream, the last is kept. */
export async function keepBookmarks(db: Database, bookmarks: readonly Bookmark[]): Promise<void> {
  const puts = [...new Map(bookmarks.map(({ stream, version }) => [stream, version]))].map(([stream, version]) => ({
    PutRequest: { Item: { ...bookmarkKey(stream), stream, version } },
  }));
  await Promise.all(
    slicesOf(puts, ITEMS_PER_WRITE).map((chunk) =>
      db.client.send(new BatchWriteCommand({ RequestItems: { [db.tables.state]: chunk } })).catch(storeFailure),
    ),
  );
}

/**
 * Loads many long-lived streams at their heads, in a few requests. DynamoDB reads in batches only by exact key, so each
 * is looked for at its bookmark, which is the head if there is no version after it. The rest are loaded one by one.
 */
export async function loadStreams<State>(
  db: Database,
  aggregate: Aggregate<State, Event>,
  ids: readonly string[],
): Promise<Snapshot<State>[]> {
  const keys = ids.map((id) => bookmarkKey(streamName(aggregate, id)));
  const [bookmarks] = await Promise.all([getItems<Bookmark>(db, "state", keys), db.stateMac?.ready()]);
  const guesses = ids.map((id) => {
    const stream = streamName(aggregate, id);
    return { id, stream, version: bookmarks.find((each) => each.stream === stream)?.version ?? 1 };
  });
  const pairs = guesses.flatMap(({ stream, version }) => [0, 1].map((step) => ({ stream, version: version + step })));
  const found = await getItems<CommitItem>(db, "events", pairs);

  const moved: Bookmark[] = [];
  const snapshots = await Promise.all(
    guesses.map(async ({ id, stream, version }) => {
      const [head, ...later] = found.filter((item) => item.stream === stream);
      const isHead = head?.version === version && later.length === 0;
      const snapshot = (isHead && cachedSnapshot(db, aggregate, head)) || (await loadStream(db, aggregate, id));
      if (snapshot.version !== version) moved.push({ stream, version: snapshot.version });
      return snapshot;
    }),
  );
  // The answer is whole without them.
  await keepBookmarks(db, moved).catch(() => {});
  return snapshots;
}
