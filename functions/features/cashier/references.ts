import type { WalletId } from "../../../domain/money.ts";
import { type Database, getItem, type Item } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putNewRecord, type Write } from "../../store/transaction.ts";

/** An operator's reference, kept for ever, and the version of the account that booked it. */
export interface Reference extends WalletId {
  reference: string;
  version: number;
}

function referenceKey({ playerId, currency }: WalletId, reference: string): Item {
  return { pk: `reference#${hashedKey(playerId, currency, reference)}`, sk: "-" };
}

export function readReference(db: Database, wallet: WalletId, reference: string): Promise<Reference | undefined> {
  return getItem<Reference>(db, "state", referenceKey(wallet, reference));
}

export function putReference(db: Database, used: Reference): Write {
  return putNewRecord(db, { ...referenceKey(used, used.reference), ...used });
}
