import { randomBytes } from "node:crypto";
import { type Database, getItem } from "./database.ts";
import { putRecord, transact } from "./transaction.ts";

/** Keys that play does not use, so that no amount of probing can slow it. */
const KEYS = { events: { stream: "ready", version: 1 }, state: { pk: "ready", sk: "-" } };
/** More than a bet writes. A tiny write can still fit on a disk that has no room for one. */
const PROBE_BYTES = 128 * 1024;

/** Throws unless both tables answer. A local database can also fill its disk, so it must take a write as well. */
export async function probe(db: Database): Promise<void> {
  await Promise.all([
    getItem(db, "events", KEYS.events),
    db.unmetered
      ? transact(db, [putRecord(db, { ...KEYS.state, filler: randomBytes(PROBE_BYTES) })])
      : getItem(db, "state", KEYS.state),
  ]);
}
