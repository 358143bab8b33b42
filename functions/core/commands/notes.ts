import { HOUSE_ID, houseAggregate, type Noted } from "../../../domain/books/house.ts";
import { type Database, getItem } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, type Write } from "../../store/transaction.ts";
import type { Runtime } from "../runtime.ts";
import { executeAs, SYSTEM } from "./execute.ts";
import type { UnitOfWork } from "./unit-of-work.ts";

/** Adds significant events to the house's stream, in the transaction of the change that they tell of. */
export async function note(unit: UnitOfWork, ...events: Noted[]): Promise<void> {
  (await unit.load(houseAggregate, HOUSE_ID)).append(events.map((event) => ({ type: "noted", ...event })));
}

const markKey = (subject: string) => ({ pk: `records#noted#${hashedKey(subject)}`, sk: "-" });

/** Whether a significant event has been recorded about this subject. */
const isNoted = async (db: Database, subject: string): Promise<boolean> =>
  (await getItem(db, "state", markKey(subject))) !== undefined;

/** Without `until`, the mark is kept for ever. */
const markNoted = (db: Database, subject: string, until?: number): Write =>
  putRecord(db, { ...markKey(subject), expires: until && Math.ceil(until / 1000) });

/** What the server last knew of itself. */
export interface Heartbeat {
  at: number;
  digest: string;
  settingsDigest: string;
  /** When the programs were last held against the approved ones. */
  checkedAt: number;
}

const HEARTBEAT = { pk: "records#heartbeat", sk: "-" };

export const readHeartbeat = (db: Database): Promise<Heartbeat | undefined> => getItem(db, "state", HEARTBEAT);
export const putHeartbeat = (db: Database, beat: Heartbeat): Write => putRecord(db, { ...beat, ...HEARTBEAT });

/** Records a significant event of the system's, unless one about the same subject has been (before `until`, if given). */
export async function noteOnce(runtime: Runtime, subject: string, event: Noted, until?: number): Promise<void> {
  const { db } = runtime;
  if (await isNoted(db, subject)) return;
  await executeAs(runtime, SYSTEM, async (unit) => {
    // The mark is read after the house, so whoever wrote it in between fails this transaction.
    await unit.load(houseAggregate, HOUSE_ID);
    if (await isNoted(db, subject)) return null;
    await note(unit, event);
    unit.also(markNoted(db, subject, until));
    return null;
  });
}

/** Records that stored data was changed by something other than Croupier's own commands, once for each `reference`. */
export const noteOutsideChange = (runtime: Runtime, reference: string, why: string): Promise<void> =>
  noteOnce(runtime, `outside-change/${reference}`, { what: "outside-change", private: { reason: why, reference } });
