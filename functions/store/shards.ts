import { type Database, getItem } from "./database.ts";
import { SHARDS } from "./tables.ts";
import { putNewRecord, transact } from "./transaction.ts";

const KEY = { pk: "layout#shards", sk: "-" };
/** Of tables that were in use before the counts were stored. */
const FIRST_COUNTS = { time: 16, agenda: 8, wallets: 8 };

export class ShardsChanged extends Error {
  override name = "ShardsChanged";
}

export const isInUse = async (db: Database): Promise<boolean> =>
  (await getItem(db, "events", { stream: "house#main", version: 1 })) !== undefined;

async function compare(db: Database): Promise<void> {
  const stored = (await getItem(db, "state", KEY)) ?? ((await isInUse(db)) ? FIRST_COUNTS : SHARDS);
  for (const [name, count] of Object.entries(SHARDS)) {
    const kept = (stored as Record<string, unknown>)[name];
    if (kept !== count)
      throw new ShardsChanged(
        `These tables were written with ${kept} ${name} shards, and this build has ${count}. Set SHARDS back.`,
      );
  }
}

const checked = new WeakSet<Database>();

/** Throws unless the tables were written with this build's shard counts. It reads until it has passed once. */
export async function checkShards(db: Database): Promise<void> {
  if (!checked.has(db)) await compare(db).then(() => checked.add(db));
}

export async function storeShards(db: Database): Promise<void> {
  await checkShards(db);
  await transact(db, [putNewRecord(db, { ...KEY, ...SHARDS })]);
}
