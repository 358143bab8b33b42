import { TOLERANCE_MS } from "../../../domain/clock.ts";
import { allOf, anyOf } from "../../store/conditions.ts";
import { type Database, getItem, type Item } from "../../store/database.ts";
import { deleteRecord, putRecord, type Write } from "../../store/transaction.ts";

const RECEIPT_SECONDS = 8 * 86_400;

/** What an `Idempotency-Key` was used for. It points at the commits, from which the answer is made again. */
export interface Receipt {
  fingerprint: string;
  versions: Record<string, number>;
  note: unknown;
}

const receiptKey = (id: string): Item => ({ pk: `receipt#${id}`, sk: "-" });

export async function readReceipt(db: Database, id: string): Promise<Receipt | undefined> {
  const item = await getItem<{ receipt?: string }>(db, "state", receiptKey(id));
  return item?.receipt === undefined ? undefined : JSON.parse(item.receipt);
}

export function putReceipt(db: Database, id: string, receipt: Receipt, at: number): Write {
  const expires = Math.ceil(at / 1000) + RECEIPT_SECONDS;
  return putRecord(db, { ...receiptKey(id), receipt: JSON.stringify(receipt), expires }, allOf(["receipt", "missing"]));
}

/**
 * Holds a key's place for some milliseconds while a casino is asked for a stake, so that a repeat of the request waits and does
 * not ask too. It fails if the key has its receipt. A claim that a wrong clock has put far ahead does not count.
 */
export function claimReceipt(db: Database, id: string, by: string, at: number, ms: number): Write {
  const expires = Math.ceil(at / 1000) + RECEIPT_SECONDS;
  const freeOrOwn = anyOf(
    ["pk", "missing"],
    ["claimedBy", "=", by],
    ["claimedUntil", "<", at],
    ["claimedUntil", ">", at + ms + TOLERANCE_MS],
  );
  return putRecord(db, { ...receiptKey(id), claimedBy: by, claimedUntil: at + ms, expires }, freeOrOwn);
}

/** Whether the key has its receipt, or a claim that still holds and is not this request's own. */
export async function isKeyTaken(db: Database, id: string, by: string, at: number, ms: number): Promise<boolean> {
  const item = await getItem<{ claimedBy?: string; claimedUntil?: number }>(db, "state", receiptKey(id));
  if (!item || item.claimedBy === by) return false;
  return item.claimedUntil === undefined || (item.claimedUntil >= at && item.claimedUntil <= at + ms + TOLERANCE_MS);
}

export function releaseReceipt(db: Database, id: string, by: string): Write {
  return deleteRecord(db, receiptKey(id), allOf(["claimedBy", "=", by]));
}
