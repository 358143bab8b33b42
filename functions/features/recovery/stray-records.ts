import { account } from "../../../domain/account/account.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Task } from "../../core/commands/agenda.ts";
import type { Receipt } from "../../core/commands/receipts.ts";
import type { Store } from "../../core/runtime.ts";
import type { Database } from "../../store/database.ts";
import { inspectCommit } from "../../store/inspection.ts";
import type { StateItem } from "../../store/scans.ts";
import { loadStream } from "../../store/streams.ts";
import { deleteRecord, type Write } from "../../store/transaction.ts";
import { mendDelivery } from "../wallets/index.ts";

type IsStray = (store: Store, item: StateItem) => Promise<boolean>;

const lacks = async (db: Database, stream: string, version = 1): Promise<boolean> =>
  version > 0 && !(await inspectCommit(db, stream, version));
const lacksVenue = ({ db, games }: Store, id: string): Promise<boolean> =>
  lacks(db, streamName(games.of(id).venue, id));

/** By the start of the partition key. */
const STRAY: Record<string, IsStray> = {
  async receipt({ db }, { receipt }) {
    // Without a receipt, it is the claim of a request that was asking a casino for a stake.
    if (receipt === undefined) return true;
    const { versions } = JSON.parse(String(receipt)) as Receipt;
    const lacking = await Promise.all(Object.entries(versions).map(([stream, version]) => lacks(db, stream, version)));
    return lacking.includes(true);
  },
  reference: ({ db }, { playerId, version }) => lacks(db, streamName(account, String(playerId)), Number(version)),
  wallets: async ({ db }, { playerId, currency }) =>
    !(String(currency) in (await loadStream(db, account, String(playerId))).state.wallets),
  // The restored index of ids may lack players, so it is filled again from the register of wallets.
  indexed: async () => true,
  async tables({ db, games }, { pk, tableId }) {
    const { state, version } = await loadStream(db, games.of(String(tableId)).venue, String(tableId));
    return version === 0 || Boolean((state as { closed?: boolean }).closed) !== pk.endsWith("#closed");
  },
  agenda({ db, games }, item) {
    const task = item as unknown as Task;
    if (task.kind === "alarm") return lacksVenue({ db, games }, task.venueId);
    return lacks(db, streamName(games.of(task.roundId).round, task.roundId));
  },
};

/** What removes or mends an item of the state table that speaks of a commit which the restore did not bring back. */
export async function mendRecord({ db, games }: Store, item: StateItem): Promise<Write[]> {
  const { kind } = splitStreamName(item.pk);
  if (kind === "transaction" || kind === "outbox") return mendDelivery(db, item);
  return (await STRAY[kind]?.({ db, games }, item)) ? [deleteRecord(db, { pk: item.pk, sk: item.sk })] : [];
}
