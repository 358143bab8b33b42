/* The front of the outbox's queue. Reading it costs the same however many platforms there are, and however much waits. */

import { isDue } from "../../../domain/account/delivery.ts";
import { type Database, type Item, partition, type Range } from "../../store/database.ts";
import { deliveryIn, QUEUES, type StoredDelivery, under } from "./outbox.ts";

/** How far into each line the front reaches. */
export const FRONT = 25;

/** A null is an entry that cannot be read. It fails its own platform's pass, and no other's. */
export type Front = (StoredDelivery | null)[];

function attempt(item: Item): StoredDelivery | null {
  try {
    return deliveryIn(item);
  } catch {
    return null;
  }
}

/** What follows another transaction, or is still its request's to send, must not hide those behind it that could go. */
function takesPlace(delivery: StoredDelivery | null, now: number): boolean {
  if (!delivery || delivery.nextAt === null) return true;
  return delivery.after === undefined && (!delivery.isNew || isDue(delivery, now));
}

/** Adds one shard's part to `fronts`. Where a line is long, it goes on reading after that line's end. */
async function readShard(
  db: Database,
  pk: string,
  range: Range,
  now: number,
  fronts: Map<string, Front>,
): Promise<void> {
  const places = new Map<string, number>();
  for await (const item of partition(db, pk, { ...range, pageSize: FRONT })) {
    const [platform = "", kind] = String(item.sk).split("#");
    const [line, delivery] = [`${platform}#${kind}`, attempt(item)];
    fronts.set(platform, [...(fronts.get(platform) ?? []), delivery]);
    places.set(line, (places.get(line) ?? 0) + Number(takesPlace(delivery, now)));
    if (places.get(line) === FRONT) return readShard(db, pk, { ...range, from: `${line}$` }, now, fronts);
  }
}

/** By platform, for all that have anything waiting, or for the one that is named. */
export async function readFronts(db: Database, now: number, platform?: string): Promise<Map<string, Front>> {
  const fronts = new Map<string, Front>();
  await Promise.all(QUEUES.map((pk) => readShard(db, pk, platform === undefined ? {} : under(platform), now, fronts)));
  return fronts;
}
