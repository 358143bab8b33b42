import { account, entriesOf } from "../../../domain/account/account.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import type { WalletId } from "../../../domain/money.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import { putTask, type Task } from "../../core/commands/agenda.ts";
import type { Receipt } from "../../core/commands/receipts.ts";
import { registerWallet } from "../../core/commands/wallet-register.ts";
import type { Store } from "../../core/runtime.ts";
import { type Database, type Item, StoreUnavailable } from "../../store/database.ts";
import { inspectCommit, isWrittenBy } from "../../store/inspection.ts";
import { loadStream } from "../../store/streams.ts";
import { putReference, type Reference } from "../cashier/index.ts";
import { checkTransactionRecord } from "../wallets/index.ts";

/** Versions that streams are known to have reached. It only saves reads, so it need not be complete. */
export type Heads = ReadonlyMap<string, number>;

type RecordCheck = (store: Store, item: Item, heads: Heads) => Promise<string | null>;

const missing = (stream: string, version: number, witness: string): string =>
  `${placeOf({ stream, version })} is missing, though ${witness} points to it`;

async function lacks(db: Database, heads: Heads, stream: string, version: number, by: string): Promise<string | null> {
  const there = version <= (heads.get(stream) ?? 0) || (await inspectCommit(db, stream, version));
  return there ? null : missing(stream, version, by);
}

const reference: RecordCheck = async ({ db }, item) => {
  const { playerId, currency, reference: text, version } = item as unknown as Reference;
  const [stream, name] = [streamName(account, playerId), `the reference ${JSON.stringify(text)}`];
  const commit = await inspectCommit(db, stream, version);
  if (!commit) return missing(stream, version, name);
  const booked = entriesOf(commit).some((entry) => entry.reference === text && entry.currency === currency);
  const whole = isWrittenBy(item, putReference(db, { playerId, currency, reference: text, version }));
  return booked && whole ? null : `the record of ${name} does not match ${placeOf(commit)}`;
};

const wallet: RecordCheck = async ({ db }, item) => {
  const id = item as unknown as WalletId;
  const { state } = await loadStream(db, account, id.playerId);
  if (id.currency in state.wallets && isWrittenBy(item, registerWallet(db, id))) return null;
  return `the register lists the wallet ${item.sk}, which ${streamName(account, id.playerId)} does not have`;
};

const table: RecordCheck = ({ db, games }, item, heads) =>
  lacks(db, heads, streamName(games.of(String(item.tableId)).venue, String(item.tableId)), 1, "the lobby");

const receipt: RecordCheck = async ({ db }, item, heads) => {
  if (item.receipt === undefined && item.claimedBy !== undefined) return null;
  const { versions } = JSON.parse(String(item.receipt)) as Receipt;
  for (const [stream, version] of Object.entries(versions)) {
    const difference = await lacks(db, heads, stream, version, "the receipt of an Idempotency-Key");
    if (difference) return difference;
  }
  return null;
};

const task: RecordCheck = async ({ db, games }, item, heads) => {
  const planned = item as unknown as Task;
  if (!isWrittenBy(item, putTask(db, planned))) return `the timekeeper's task ${item.sk} has been changed`;
  const id = planned.kind === "alarm" ? planned.venueId : planned.roundId;
  const game = games.of(id);
  return lacks(db, heads, streamName(planned.kind === "alarm" ? game.venue : game.round, id), 1, "a timekeeper's task");
};

/** By the start of the item's partition key. Projections have a check of their own, and the rest points to no commit. */
const CHECKS = new Map(
  Object.entries({
    reference,
    wallets: wallet,
    tables: table,
    receipt,
    agenda: task,
    transaction: checkTransactionRecord,
    outbox: checkTransactionRecord,
  }),
);

/** Holds an item of the state table against the commits that it speaks of. */
export async function checkRecord(
  { db, games }: Store,
  item: Item & { pk: string },
  heads: Heads,
): Promise<string | null> {
  try {
    return (await CHECKS.get(splitStreamName(item.pk).kind)?.({ db, games }, item, heads)) ?? null;
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    return `the record ${item.pk} ${item.sk} cannot be checked: ${(error as Error).message}`;
  }
}
