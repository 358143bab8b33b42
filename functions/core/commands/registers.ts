import type { WalletId } from "../../../domain/money.ts";
import { plainSpelling } from "../../../domain/player-id.ts";
import { collect, type Database, getItem, partition } from "../../store/database.ts";
import { hashedKey, SHARDS, shardOf } from "../../store/tables.ts";
import { putRecord, type Write } from "../../store/transaction.ts";

/* The lists of all wallets and of all players. An account enters them in the transaction of its first use. */

export function registerWallet(db: Database, { playerId, currency }: WalletId): Write {
  const key = { pk: `wallets#${shardOf(playerId, SHARDS.wallets)}`, sk: `${currency}/${playerId}` };
  return putRecord(db, { ...key, playerId, currency });
}

/** One shard of every wallet that has been used, dormant or not, in the order of `<currency>/<playerId>`. */
export function registeredWallets(
  db: Database,
  shard: number,
  from?: string,
): AsyncGenerator<WalletId & { sk: string }> {
  return partition(db, `wallets#${shard}`, from === undefined ? {} : { from });
}

const spellingKey = (playerId: string): string => `spelling#${hashedKey(plainSpelling(playerId))}`;

export const indexPlayer = (db: Database, playerId: string): Write =>
  putRecord(db, { pk: spellingKey(playerId), sk: `id#${playerId}`, playerId });

/** The indexed ids that have the same plain spelling as this one. */
export async function idsSpeltLike(db: Database, playerId: string): Promise<string[]> {
  const items = await collect(partition<{ playerId: string }>(db, spellingKey(playerId)));
  return items.map((item) => item.playerId);
}

/** How far one shard of the register of wallets has been copied into the index. */
export interface IndexProgress {
  from?: string | undefined;
  done?: boolean;
}

const progressKey = (shard: number) => ({ pk: `indexed#${shard}`, sk: "-" });

export const readIndexProgress = async (db: Database, shard: number): Promise<IndexProgress> =>
  (await getItem<IndexProgress>(db, "state", progressKey(shard))) ?? {};

export const putIndexProgress = (db: Database, shard: number, progress: IndexProgress): Write =>
  putRecord(db, { ...progressKey(shard), ...progress });
