import { type Delivery, isWaiting } from "../../../domain/account/delivery.ts";
import type { Heard } from "../../../domain/account/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import { type Database, getItem, type Item, partition } from "../../store/database.ts";
import { hashedKey, SHARDS, shardOf } from "../../store/tables.ts";
import { deleteRecord, putIfTagged, putRecord, type Write } from "../../store/transaction.ts";

/** A transaction with a casino. It is kept for ever, and has a copy in its platform's outbox for as long as it waits. */
export interface StoredDelivery extends Delivery {
  /** Counts its changes, so that of two workers only one moves it on. */
  revision: number;
}

export const OUTBOX_SHARDS = SHARDS.agenda;

const keyOf = (id: string): Item => ({ pk: `transaction#${id}`, sk: "-" });
const outboxOf = (platform: string, shard: number): string => `outbox#${platform}#${shard}`;
const placeOf = (playerId: string): string => hashedKey(playerId).slice(0, 16);

function outboxKey({ platform, playerId, id }: Delivery): Item {
  return { pk: outboxOf(platform, shardOf(playerId, OUTBOX_SHARDS)), sk: `${placeOf(playerId)}#${id}` };
}

export const isOutboxCopy = ({ pk }: { pk: string }): boolean => pk.startsWith("outbox#");

export const deliveryIn = (item: Item): StoredDelivery => JSON.parse(String(item.delivery));

export async function readTransaction(db: Database, id: string): Promise<StoredDelivery | undefined> {
  const item = await getItem(db, "state", keyOf(id));
  return item && deliveryIn(item);
}

export const isInOutbox = async (db: Database, delivery: Delivery): Promise<boolean> =>
  (await getItem(db, "state", outboxKey(delivery))) !== undefined;

/** Stores a revision, on condition that the one before it is still there, and keeps the outbox in step. */
export function putTransaction(db: Database, next: StoredDelivery): Write[] {
  const [delivery, { revision }] = [JSON.stringify(next), next];
  const item = { ...keyOf(next.id), delivery, tag: String(revision) };
  // A new win or rollback has its account's commit to make it happen once.
  const record =
    revision === 0 && next.version !== null
      ? putRecord(db, item)
      : putIfTagged(db, item, revision === 0 ? undefined : String(revision - 1));
  return [
    record,
    isWaiting(next) ? putRecord(db, { ...outboxKey(next), delivery }) : deleteRecord(db, outboxKey(next)),
  ];
}

/** One shard of a platform's waiting transactions, from the one whose `sk` is given. */
export async function* outboxShard(
  db: Database,
  platform: string,
  shard: number,
  from?: string,
): AsyncGenerator<{ sk: string; delivery: StoredDelivery }> {
  for await (const item of partition(db, outboxOf(platform, shard), { from }))
    yield { sk: String(item.sk), delivery: deliveryIn(item) };
}

export async function* waitingFor(db: Database, platform: string, playerId: string): AsyncGenerator<StoredDelivery> {
  const range = { from: `${placeOf(playerId)}#`, to: `${placeOf(playerId)}$` };
  for await (const item of partition(db, outboxOf(platform, shardOf(playerId, OUTBOX_SHARDS)), range))
    yield deliveryIn(item);
}

const balanceKey = ({ playerId, currency }: WalletId): Item => ({
  pk: `balance#${hashedKey(playerId, currency)}`,
  sk: "-",
});

/** The balance that the casino last gave. It is only ever shown: nothing is decided by it. */
export const readBalance = (db: Database, wallet: WalletId): Promise<Heard | undefined> =>
  getItem<Heard>(db, "state", balanceKey(wallet));

export const putBalance = (db: Database, wallet: WalletId, balance: number | undefined, at: number): Write[] =>
  balance === undefined ? [] : [putRecord(db, { ...balanceKey(wallet), balance, at })];
