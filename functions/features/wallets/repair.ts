import { isDeepStrictEqual } from "node:util";
import { account, walletOf } from "../../../domain/account/account.ts";
import { type Delivery, isWaiting, STUCK } from "../../../domain/account/delivery.ts";
import { rollbackIdOf } from "../../../domain/account/platform.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import { present } from "../../../domain/invariant.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Database } from "../../store/database.ts";
import { inspectCommit } from "../../store/inspection.ts";
import type { StateItem } from "../../store/scans.ts";
import { loadStream } from "../../store/streams.ts";
import { deleteRecord, type Write } from "../../store/transaction.ts";
import {
  deliveryIn,
  hasCopy,
  hasEntry,
  isOutboxItem,
  isSameKey,
  putTransaction,
  readTransaction,
  type StoredDelivery,
} from "./outbox.ts";

const HELD = { ...STUCK, cause: "restore" } as const;

/** Writes the record and the outbox's items anew. Whatever still waits, waits for a person. */
function rewrite(db: Database, delivery: Delivery, stored: StoredDelivery | undefined): Write[] {
  const held = delivery.nextAt === null ? delivery : { ...delivery, ...HELD };
  return putTransaction(db, { ...held, revision: stored ? stored.revision + 1 : 0, isNew: undefined }, stored);
}

async function isNamed(db: Database, { id, playerId, version }: Delivery): Promise<boolean> {
  const commit = version === null ? undefined : await inspectCommit(db, streamName(account, playerId), version);
  return commit?.events.some((event) => "id" in event && event.id === id) ?? false;
}

const keysOf = (writes: Write[]): StateItem[] =>
  writes.map(({ Put, Delete }) => (Put?.Item ?? Delete?.Key) as StateItem);

/** What brings a casino transaction's record, or an item of the outbox, into line with the others and with the account. */
export async function mendDelivery(db: Database, item: StateItem): Promise<Write[]> {
  const found = deliveryIn(item);
  const stored = await readTransaction(db, found);
  const latest = stored && stored.revision >= found.revision ? stored : found;
  const remove = deleteRecord(db, { pk: item.pk, sk: item.sk });
  /** An item of another revision can have a key that the new one does not write over. */
  const replaceWith = (delivery: Delivery): Write[] => {
    const writes = rewrite(db, delivery, stored);
    return keysOf(writes).some((key) => isSameKey(key, item)) ? writes : [...writes, remove];
  };
  if (latest.version !== null && !(await isNamed(db, latest))) {
    // The casino may hold the stake of a bet that no account has. What is owed for a round is worked out again.
    return latest.kind === "bet" ? replaceWith({ ...latest, ...HELD, version: null, unused: undefined }) : [remove];
  }
  const agree = isOutboxItem(item)
    ? isDeepStrictEqual(stored, found)
    : !isWaiting(latest) || ((await hasCopy(db, latest)) && (await hasEntry(db, latest)));
  // What still waits to be sent by now is for a platform that the config leaves out, and it is held like the rest.
  return agree && latest.nextAt === null ? [] : replaceWith(latest);
}

/** The records of an account commit's casino transactions that the restore lost, or kept as they were before it. */
export async function missingDeliveries(db: Database, commit: Commit): Promise<Write[][]> {
  const { kind, id: playerId } = splitStreamName(commit.stream);
  if (kind !== account.kind) return [];
  const named = eventsOf(account, commit).filter((event) => event.type === "platform-transaction");
  const writes: Write[][] = [];
  for (const { type: _type, ...transaction } of named) {
    const stored = await readTransaction(db, { ...transaction, playerId });
    if (stored && stored.version !== null) continue;
    const { state } = await loadStream(db, account, playerId);
    const decimals = present(walletOf(state, transaction.currency).decimals, "the wallet's decimals");
    const unusedAs = named.some(({ id }) => id === rollbackIdOf(transaction.id)) ? "abandoned" : "refused";
    const status = transaction.unused ? unusedAs : "confirmed";
    const outcome = transaction.kind === "bet" ? ({ status, nextAt: null } as const) : HELD;
    const history = { createdAt: commit.at, updatedAt: commit.at, attempts: 0, lastAnswer: null };
    const delivery = { ...transaction, ...history, ...outcome, playerId, decimals, version: commit.version };
    writes.push(rewrite(db, delivery, stored));
  }
  return writes;
}
