import { account } from "../../../domain/account/account.ts";
import { knownGameOf } from "../../../domain/games/all.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Task } from "../../adapters/dynamodb/agenda.ts";
import type { Database } from "../../adapters/dynamodb/database.ts";
import { inspectCommit } from "../../adapters/dynamodb/inspection.ts";
import type { Receipt } from "../../adapters/dynamodb/receipts.ts";
import { loadStream } from "../../adapters/dynamodb/streams.ts";
import { deleteRecord, type Write } from "../../adapters/dynamodb/transaction.ts";
import { mendDelivery } from "./deliveries.ts";
import type { StateItem } from "./scans.ts";

type IsStray = (db: Database, item: StateItem) => Promise<boolean>;

const lacks = async (db: Database, stream: string, version = 1): Promise<boolean> =>
  version > 0 && !(await inspectCommit(db, stream, version));
const lacksVenue = (db: Database, id: string): Promise<boolean> => lacks(db, streamName(knownGameOf(id).venue, id));

/** By the start of the partition key. */
const STRAY: Record<string, IsStray> = {
  async receipt(db, { receipt }) {
    // Without a receipt, it is the claim of a request that was asking a casino for a stake.
    if (receipt === undefined) return true;
    const { versions } = JSON.parse(String(receipt)) as Receipt;
    const lacking = await Promise.all(Object.entries(versions).map(([stream, version]) => lacks(db, stream, version)));
    return lacking.includes(true);
  },
  reference: (db, { playerId, version }) => lacks(db, streamName(account, String(playerId)), Number(version)),
  wallets: async (db, { playerId, currency }) =>
    !(String(currency) in (await loadStream(db, account, String(playerId))).state.wallets),
  // The restored index of ids may lack players, so it is filled again from the register of wallets.
  indexed: async () => true,
  async tables(db, { pk, tableId }) {
    const { state, version } = await loadStream(db, knownGameOf(String(tableId)).venue, String(tableId));
    return version === 0 || Boolean((state as { closed?: boolean }).closed) !== pk.endsWith("#closed");
  },
  agenda(db, item) {
    const task = item as unknown as Task;
    if (task.kind === "alarm") return lacksVenue(db, task.venueId);
    return lacks(db, streamName(knownGameOf(task.roundId).round, task.roundId));
  },
};

/** What removes or mends an item of the state table that speaks of a commit which the restore did not bring back. */
export async function mendRecord(db: Database, item: StateItem): Promise<Write[]> {
  const { kind } = splitStreamName(item.pk);
  if (kind === "transaction" || kind === "outbox") return mendDelivery(db, item);
  return (await STRAY[kind]?.(db, item)) ? [deleteRecord(db, { pk: item.pk, sk: item.sk })] : [];
}
