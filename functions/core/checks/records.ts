import { account } from "../../../domain/account/account.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import type { WalletId } from "../../../domain/money.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import { type Database, StoreUnavailable } from "../../store/database.ts";
import type { Place } from "../../store/find-commits.ts";
import { inspectCommit, isWrittenBy } from "../../store/inspection.ts";
import type { StateItem } from "../../store/scans.ts";
import { loadStream } from "../../store/streams.ts";
import { deleteRecord, type Write } from "../../store/transaction.ts";
import { putTask, type Task } from "../commands/agenda.ts";
import type { Receipt } from "../commands/receipts.ts";
import { registerWallet } from "../commands/registers.ts";
import type { Store } from "../runtime.ts";
import type { Integrity, RecordKind } from "./integrity.ts";
import { type KnownCommits, readIfPossible } from "./read-ahead.ts";
import type { Restore } from "./repairs.ts";

const hasWallet = async (db: Database, { playerId, currency }: WalletId): Promise<boolean> =>
  currency in (await loadStream(db, account, playerId)).state.wallets;

/** Without a receipt, the item is the claim of a request that was asking a casino for a stake. */
const isClaim = (item: StateItem): boolean => item.receipt === undefined;

/** The records that the command loop itself writes. */
const CORE_RECORDS: Record<string, RecordKind> = {
  receipt: {
    pointsTo(item) {
      const versions = isClaim(item) ? {} : (JSON.parse(String(item.receipt)) as Receipt).versions;
      const commits = Object.entries(versions).map(([stream, version]) => ({ stream, version }));
      return { name: "the receipt of an Idempotency-Key", commits };
    },
    check: async (_, item) =>
      isClaim(item) && item.claimedBy === undefined ? `the record ${item.pk} has lost its receipt` : null,
    isStray: async (_, item) => isClaim(item),
  },
  wallets: {
    async check({ db }, item) {
      const id = item as unknown as WalletId;
      if ((await hasWallet(db, id)) && isWrittenBy(item, registerWallet(db, id))) return null;
      return `the register lists the wallet ${item.sk}, which ${streamName(account, id.playerId)} does not have`;
    },
    isStray: async ({ db }, item) => !(await hasWallet(db, item as unknown as WalletId)),
  },
  agenda: {
    pointsTo(item, games) {
      const task = item as unknown as Task;
      const stream =
        task.kind === "due"
          ? streamName(games.of(task.roundId).round, task.roundId)
          : streamName(games.of(task.venueId).venue, task.venueId);
      return { name: "a timekeeper's task", commits: [{ stream, version: 1 }] };
    },
    check: async ({ db }, item) =>
      isWrittenBy(item, putTask(db, item as unknown as Task))
        ? null
        : `the timekeeper's task ${item.sk} has been changed`,
  },
  // The restored index of ids may lack players. Without its progress, it is filled again from the register of wallets.
  indexed: { isStray: async () => true },
};

function kindOf(features: readonly Integrity[], item: StateItem): RecordKind {
  const { kind } = splitStreamName(item.pk);
  const owner = features.find(({ records = {} }) => Object.hasOwn(records, kind));
  return (owner?.records ?? CORE_RECORDS)[kind] ?? {};
}

/** Versions that streams are known to have reached. It only saves reads, so it need not be complete. */
type Heads = ReadonlyMap<string, number>;

async function firstMissing(db: Database, commits: readonly Place[], heads?: Heads): Promise<Place | undefined> {
  for (const { stream, version } of commits) {
    if (version > (heads?.get(stream) ?? 0) && !(await inspectCommit(db, stream, version))) return { stream, version };
  }
  return undefined;
}

/** The commits that the checks of these items will ask for. */
export function readForRecords(
  db: Database,
  features: readonly Integrity[],
  items: readonly StateItem[],
): Promise<KnownCommits> {
  const places = items.flatMap((item) => {
    try {
      return kindOf(features, item).reads?.(item) ?? [];
    } catch {
      // Its check will report it.
      return [];
    }
  });
  return readIfPossible(db, places);
}

/** The difference between an item of the state table and the commits that it speaks of, if any. */
export async function checkRecord(
  store: Store,
  features: readonly Integrity[],
  item: StateItem,
  heads: Heads,
  known?: KnownCommits,
): Promise<string | null> {
  const kind = kindOf(features, item);
  try {
    const { name, commits = [] } = kind.pointsTo?.(item, store.games) ?? {};
    const missing = await firstMissing(store.db, commits, heads);
    if (missing) return `${placeOf(missing)} is missing, though ${name} points to it`;
    return (await kind.check?.(store, item, known)) ?? null;
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    return `the record ${item.pk} ${item.sk} cannot be checked: ${(error as Error).message}`;
  }
}

/** What deletes or mends an item of the state table that speaks of a commit which a restore did not bring back. */
export async function repairRecord(
  restore: Restore,
  features: readonly Integrity[],
  item: StateItem,
): Promise<Write[]> {
  const { db, games } = restore.runtime;
  const kind = kindOf(features, item);
  const missing = await firstMissing(db, kind.pointsTo?.(item, games).commits ?? []);
  if (missing || (await kind.isStray?.({ db, games }, item))) return [deleteRecord(db, { pk: item.pk, sk: item.sk })];
  return kind.repair?.(restore, item) ?? [];
}
