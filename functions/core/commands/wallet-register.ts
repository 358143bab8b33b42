import type { WalletId } from "../../../domain/money.ts";
import { type Database, partition } from "../../store/database.ts";
import { SHARDS, shardOf } from "../../store/tables.ts";
import { putRecord, type Write } from "../../store/transaction.ts";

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
