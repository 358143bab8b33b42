/* The balance that a casino last gave. It is only ever shown: nothing is decided by it. */

import type { Heard } from "../../../domain/account/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type Database, getItem, type Item } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, writeAlone } from "../../store/transaction.ts";

const keyOf = ({ playerId, currency }: WalletId): Item => ({ pk: `balance#${hashedKey(playerId, currency)}`, sk: "-" });

export const readBalance = (db: Database, wallet: WalletId): Promise<Heard | undefined> =>
  getItem<Heard>(db, "state", keyOf(wallet));

/** A failure leaves the figure before it, with its time, and stops no bet or win. */
export async function keepBalance(runtime: Runtime, wallet: WalletId, balance: number | undefined): Promise<void> {
  if (balance === undefined) return;
  const { db, logger } = runtime;
  await writeAlone(db, putRecord(db, { ...keyOf(wallet), balance, at: runtime.now() })).catch((error: Error) =>
    logger.warn("a casino's balance was not stored", { error }),
  );
}
