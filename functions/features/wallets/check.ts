import { isDeepStrictEqual } from "node:util";
import { account } from "../../../domain/account/account.ts";
import { isWaiting } from "../../../domain/account/delivery.ts";
import type { AccountEvent, PlatformTransaction } from "../../../domain/account/events.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import type { Commit } from "../../../domain/commit.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { KnownCommits } from "../../core/checks/read-ahead.ts";
import type { StreamCheck } from "../../core/checks/stream-check.ts";
import type { Store } from "../../core/runtime.ts";
import type { Place } from "../../store/find-commits.ts";
import { inspectCommit } from "../../store/inspection.ts";
import type { StateItem } from "../../store/scans.ts";
import {
  deliveryIn,
  hasCopy,
  isOutboxItem,
  isSameKey,
  outboxKeys,
  readRecords,
  readTransaction,
  type StoredDelivery,
} from "./outbox.ts";
import { readLaunch } from "./secrets.ts";

const sum = (amounts: { amount: number }[]): number => amounts.reduce((total, { amount }) => total + amount, 0);

/** The records that are named by the commits which each check is about to look at. */
const recordsAhead = new WeakMap<StreamCheck, Map<string, StoredDelivery>>();

export async function readRecordsAhead(check: StreamCheck, events: AccountEvent[]): Promise<void> {
  const ids = events.flatMap((event) => (event.type === "platform-transaction" ? event.id : []));
  recordsAhead.set(check, await readRecords(check.db, ids));
}

async function faultOf(
  check: StreamCheck,
  commit: Commit,
  { type: _type, ...named }: PlatformTransaction,
): Promise<string | null> {
  const { db } = check;
  const ref = { ...named, playerId: splitStreamName(commit.stream).id };
  const stored = recordsAhead.get(check)?.get(ref.id) ?? (await readTransaction(db, ref));
  if (!stored) return "has lost its record";
  const { playerId, version, status } = stored;
  const isSame =
    isDeepStrictEqual({ ...stored, ...named }, stored) &&
    streamName(account, playerId) === commit.stream &&
    version === commit.version;
  if (!isSame) return "has been changed in its record";
  if (named.kind === "bet" && (status === "confirmed") === Boolean(named.unused)) return `is recorded as ${status}`;
  if (!isWaiting(stored)) return null;
  if (named.launch !== "" && !(await readLaunch(db, named.launch)))
    return "is waiting, and its session's token is missing";
  // The worker may have finished it between the two reads.
  const isListed =
    stored.isNew || (await hasCopy(db, ref)) || (await readTransaction(db, ref))?.revision !== stored.revision;
  return isListed ? null : `is ${status}, and missing from the outbox`;
}

/** What a commit's ledger entries take from a casino and give to it must be what its transactions ask for. */
export async function checkTransactions(check: StreamCheck, commit: Commit, events: AccountEvent[]): Promise<void> {
  const transactions = events.filter((event) => event.type === "platform-transaction");
  const used = transactions.filter(({ unused }) => !unused);
  const isIn = ({ kind, undoes }: PlatformTransaction): boolean => kind === "bet" || undoes === "win";
  for (const [entry, asked] of [
    ["platform-in", used.filter(isIn)],
    ["platform-out", used.filter((each) => !isIn(each))],
  ] as const) {
    const booked = sum(events.filter((event) => event.type === "booked").filter((event) => event.entry === entry));
    if (booked !== sum(asked))
      check.report(`${placeOf(commit)} books ${booked} as ${entry}, and its transactions come to ${sum(asked)}`);
  }
  for (const transaction of transactions) {
    const fault = await faultOf(check, commit, transaction);
    if (fault) check.report(`the ${transaction.kind} ${transaction.id} of ${placeOf(commit)} ${fault}`);
  }
}

export function commitNaming(item: StateItem): Place[] {
  const { playerId, version } = deliveryIn(item);
  return version === null ? [] : [{ stream: streamName(account, playerId), version }];
}

/** A transaction's record, or its copy in the outbox, must rest on a commit. Only a bet that is being asked for has none. */
export async function checkTransactionRecord(
  { db }: Store,
  item: StateItem,
  known?: KnownCommits,
): Promise<string | null> {
  const delivery = deliveryIn(item);
  const { id, kind, playerId, version } = delivery;
  if (isOutboxItem(item)) {
    const stored = await readTransaction(db, delivery);
    const isMisfiled = !outboxKeys(delivery).some((key) => isSameKey(key, item));
    if (!stored || isMisfiled || (stored.revision <= delivery.revision && !isDeepStrictEqual(stored, delivery)))
      return `the outbox's copy of the ${kind} ${id} is not what its record holds`;
  }
  if (version === null) return kind === "bet" && isWaiting(delivery) ? null : `the ${kind} ${id} is in no commit`;
  const stream = streamName(account, playerId);
  const commit = known?.get(placeOf({ stream, version })) ?? (await inspectCommit(db, stream, version));
  const named = commit?.events.some((event) => "id" in event && event.id === id);
  return named ? null : `${placeOf({ stream, version })} is missing, though the ${kind} ${id} points to it`;
}
