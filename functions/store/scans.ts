import type { CommitItem } from "./commit-item.ts";
import { collect, type Database, type Item, query, scan } from "./database.ts";
import { everyShard, SHARDS, TIME_INDEX } from "./tables.ts";

export type StreamHead = Pick<CommitItem, "stream" | "version" | "at" | "shard">;
export type StateItem = Item & { pk: string; sk: string };

/** Each stream's last commit. A scan keeps a stream's items together, and in order. */
export async function* streamHeads(db: Database, part: Part): AsyncGenerator<[StreamHead, Item]> {
  const names = { "#stream": "stream", "#version": "version", "#at": "at", "#shard": "shard" };
  const request = { ...part, ProjectionExpression: Object.keys(names).join(), ExpressionAttributeNames: names };
  const withKey = (head: StreamHead): [StreamHead, Item] => [head, { stream: head.stream, version: head.version }];
  let last: StreamHead | undefined;
  for await (const item of scan<StreamHead>(db, "events", request)) {
    // The stream that an earlier run stopped after may have grown by that run's own commits.
    if (item.stream === part.ExclusiveStartKey?.stream) continue;
    if (last && last.stream !== item.stream) yield withKey(last);
    last = item;
  }
  if (last) yield withKey(last);
}

export async function* stateItems(db: Database, part: Part): AsyncGenerator<[StateItem, Item]> {
  for await (const item of scan<StateItem>(db, "state", part)) yield [item, { pk: item.pk, sk: item.sk }];
}

export const stateKeys = (db: Database): AsyncGenerator<StateItem> =>
  scan(db, "state", { ProjectionExpression: "pk, sk" });

/** When the last commit that the time index lists was made, leaving out any that are dated after `now`. */
export async function lastCommitAt(db: Database, now: number): Promise<number> {
  const lastOf = (shard: number): Promise<{ at: number }[]> => {
    const newest = query<{ at: number }>(db, "events", {
      IndexName: TIME_INDEX.name,
      KeyConditionExpression: "#shard = :shard AND #at <= :now",
      ExpressionAttributeNames: { "#shard": "shard", "#at": "at" },
      ExpressionAttributeValues: { ":shard": shard, ":now": now },
      ScanIndexForward: false,
      Limit: 1,
    });
    return collect(newest, 1);
  };
  const times = (await Promise.all(everyShard(SHARDS.time).map(lastOf))).flat().map(({ at }) => at);
  return times.length > 0 ? Math.max(...times) : now;
}

export interface Part {
  Segment: number;
  TotalSegments: number;
  ExclusiveStartKey: Item | undefined;
}
