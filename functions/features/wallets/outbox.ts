/*
 * Where a transaction with a casino is stored.
 *
 * - Its record is found by its id, and is kept for ever.
 * - While it waits, it has an entry in the queue, which all platforms share and the worker reads.
 * - While it waits, it also has a copy that is found by its player.
 *
 * Nearly every transaction is over within its own request. So a new one is only an entry, filed by its player, and the
 * record and the copy begin with its first change. Where there is a record, that is the truth.
 */

import { type Delivery, isWaiting } from "../../../domain/account/delivery.ts";
import { isOurId } from "../../../domain/round.ts";
import { getItems } from "../../store/batch.ts";
import { allOf } from "../../store/conditions.ts";
import { collect, type Database, getItem, type Item, partition, type Range } from "../../store/database.ts";
import { everyShard, hashedKey, SHARDS, shardOf, timeKey } from "../../store/tables.ts";
import { deleteRecord, putIfTagged, putRecord, type Write, writeAlone } from "../../store/transaction.ts";

export interface StoredDelivery extends Delivery {
  /** Counts its changes, so that of two workers only one moves it on. */
  revision: number;
  /** It is pending, and has not changed since it was made. */
  isNew?: true | undefined;
}

/** What finds a transaction even while it is new. */
export type TransactionRef = Pick<Delivery, "id" | "platform" | "playerId">;

// A type, since an interface would not pass for an `Item`.
type Key = { pk: string; sk: string };

const OUTBOX_SHARDS = SHARDS.agenda;
export const QUEUES = everyShard(OUTBOX_SHARDS).map((shard) => `outbox#${shard}`);

const queueOf = (playerId: string): string => `outbox#${shardOf(playerId, OUTBOX_SHARDS)}`;
const copiesOf = (platform: string, shard: number): string => `outbox#${platform}#${shard}`;
const placeOf = (playerId: string): string => hashedKey(playerId).slice(0, 16);
/** The sort keys that go on with `#` after these parts. */
export const under = (...parts: string[]): Range => ({ from: `${parts.join("#")}#`, to: `${parts.join("#")}$` });

const recordKey = (id: string): Key => ({ pk: `transaction#${id}`, sk: "-" });

const copyKey = ({ platform, playerId, id }: TransactionRef): Key => ({
  pk: copiesOf(platform, shardOf(playerId, OUTBOX_SHARDS)),
  sk: `${placeOf(playerId)}#${id}`,
});

const newEntryKey = ({ platform, playerId, id }: TransactionRef): Key => ({
  pk: queueOf(playerId),
  sk: `${platform}#new#${placeOf(playerId)}#${id}`,
});

/** A platform has three lines in each shard of the queue: `new`, `retry` in order of time, and `stuck`. */
function entryKey(delivery: StoredDelivery): Key {
  const { platform, playerId, id, nextAt, isNew } = delivery;
  if (isNew) return newEntryKey(delivery);
  const line = nextAt === null ? "stuck" : `retry#${timeKey(nextAt)}`;
  return { pk: queueOf(playerId), sk: `${platform}#${line}#${id}` };
}

/** Where the outbox holds a transaction in this revision. */
export function outboxKeys(delivery: StoredDelivery): Key[] {
  if (!isWaiting(delivery)) return [];
  return delivery.isNew ? [entryKey(delivery)] : [entryKey(delivery), copyKey(delivery)];
}

export const isSameKey = (a: Key, b: Key): boolean => a.pk === b.pk && a.sk === b.sk;
export const isOutboxItem = ({ pk }: { pk: string }): boolean => pk.startsWith("outbox#");
export const deliveryIn = (item: Item): StoredDelivery => JSON.parse(String(item.delivery));

async function readAt(db: Database, key: Key): Promise<StoredDelivery | undefined> {
  const item = await getItem(db, "state", key);
  return item && deliveryIn(item);
}

export const readRecord = (db: Database, id: string): Promise<StoredDelivery | undefined> => readAt(db, recordKey(id));

/** Those of these transactions that have a record, by id, in a call for each hundred. */
export async function readRecords(db: Database, ids: readonly string[]): Promise<Map<string, StoredDelivery>> {
  const items = await getItems<Item>(db, "state", [...new Set(ids)].map(recordKey));
  return new Map(items.map(deliveryIn).map((delivery) => [delivery.id, delivery]));
}

/** The record is read last, since a new transaction may get it between the reads. */
export async function readTransaction(db: Database, ref: TransactionRef): Promise<StoredDelivery | undefined> {
  const entry = await readAt(db, newEntryKey(ref));
  return (await readRecord(db, ref.id)) ?? entry;
}

async function readPartitions(db: Database, pks: readonly string[], range?: Range): Promise<StoredDelivery[]> {
  return (await Promise.all(pks.map((pk) => collect(partition(db, pk, range))))).flat().map(deliveryIn);
}

/** Every platform's waiting transactions. One that moves during the read may be missed, so this is for counting. */
export const readQueue = (db: Database): Promise<StoredDelivery[]> => readPartitions(db, QUEUES);

const readNew = (db: Database, platform: string): Promise<StoredDelivery[]> =>
  readPartitions(db, QUEUES, under(platform, "new"));

/** By its id alone, which a casino may write in capitals. Without a record, it is looked for among all that is new. */
export async function findById(db: Database, given: string, platform?: string): Promise<StoredDelivery | undefined> {
  const id = given.toLowerCase();
  if (!isOurId(id)) return undefined;
  const recorded = await readRecord(db, id);
  if (recorded) return recorded;
  const waiting = await (platform === undefined ? readQueue(db) : readNew(db, platform));
  return (await readRecord(db, id)) ?? waiting.find((each) => each.id === id);
}

const readCopies = (db: Database, platform: string): Promise<StoredDelivery[]> =>
  readPartitions(
    db,
    everyShard(OUTBOX_SHARDS).map((shard) => copiesOf(platform, shard)),
  );

const latestOf = (read: StoredDelivery[]): StoredDelivery[] => [
  ...new Map(read.map((each) => [each.id, each])).values(),
];

/** A platform's waiting transactions. The new ones are read first, so that one which changes meanwhile is not missed. */
export async function readOutbox(db: Database, platform: string): Promise<StoredDelivery[]> {
  return latestOf([...(await readNew(db, platform)), ...(await readCopies(db, platform))]);
}

type Player = Pick<Delivery, "platform" | "playerId">;

async function readSome(db: Database, pk: string, range: Range, most?: number): Promise<StoredDelivery[]> {
  return (await collect(partition(db, pk, { ...range, pageSize: most }), most)).map(deliveryIn);
}

export const newFor = (db: Database, { platform, playerId }: Player, most?: number): Promise<StoredDelivery[]> =>
  readSome(db, queueOf(playerId), under(platform, "new", placeOf(playerId)), most);

/** Like `readOutbox`, for one player. Of new and of other transactions, it reads at most `most` each. */
export async function waitingFor(db: Database, player: Player, most?: number): Promise<StoredDelivery[]> {
  const { platform, playerId } = player;
  const copies = copiesOf(platform, shardOf(playerId, OUTBOX_SHARDS));
  const fresh = await newFor(db, player, most);
  return latestOf([...fresh, ...(await readSome(db, copies, under(placeOf(playerId)), most))]);
}

export const hasCopy = async (db: Database, ref: TransactionRef): Promise<boolean> =>
  (await readAt(db, copyKey(ref))) !== undefined;

export const hasEntry = async (db: Database, delivery: StoredDelivery): Promise<boolean> =>
  (await readAt(db, entryKey(delivery))) !== undefined;

/** Stores a revision's record, on condition that `before` is still the latest. */
export function putRevision(db: Database, next: StoredDelivery, before?: StoredDelivery): Write {
  const item = { ...recordKey(next.id), delivery: JSON.stringify(next), tag: String(next.revision) };
  // A win or rollback that is just being made has its account's commit to make it happen once.
  if (!before) return putRecord(db, item);
  return putIfTagged(db, item, before.isNew ? undefined : String(before.revision));
}

/** Stores a transaction, or its revision after `before`, and keeps the outbox in step. */
export function putTransaction(db: Database, next: StoredDelivery, before?: StoredDelivery): Write[] {
  const [keys, delivery] = [outboxKeys(next), JSON.stringify(next)];
  const left = (before ? outboxKeys(before) : []).filter((old) => !keys.some((key) => isSameKey(key, old)));
  return [
    ...(next.isNew ? [] : [putRevision(db, next, before)]),
    ...keys.map((key) => putRecord(db, { ...key, delivery })),
    ...left.map((key) => deleteRecord(db, key)),
  ];
}

/** Takes the entry of a revision that has been superseded out of the queue, unless a later one has its place. */
export const dropEntry = (db: Database, old: StoredDelivery): Promise<boolean> =>
  writeAlone(db, deleteRecord(db, entryKey(old), allOf(["delivery", "=", JSON.stringify(old)])));

/** A platform's waiting transactions that have no entry in the queue. Release 0.2.0 wrote none. */
export async function readUnqueued(db: Database, platform: string): Promise<StoredDelivery[]> {
  const copies = await readCopies(db, platform);
  const entries = await getItems<Key>(db, "state", copies.map(entryKey), ["sk"]);
  const queued = new Set(entries.map(({ sk }) => sk));
  return copies.filter((each) => !queued.has(entryKey(each).sk));
}
