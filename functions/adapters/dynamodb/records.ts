import { DOUBT_MS, type Fall } from "../../../domain/clock.ts";
import { collect, type Database, getItem, partition } from "./database.ts";
import { hashedKey } from "./receipts.ts";
import { timeKey } from "./tables.ts";
import { putRecord, type Write } from "./transaction.ts";

const markKey = (subject: string) => ({ pk: `records#noted#${hashedKey(subject)}`, sk: "-" });

/** Whether a significant event has been recorded about this subject. */
export const isNoted = async (db: Database, subject: string): Promise<boolean> =>
  (await getItem(db, "state", markKey(subject))) !== undefined;

/** Without `until`, the mark is kept for ever. */
export const markNoted = (db: Database, subject: string, until?: number): Write =>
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

const FALLS = "records#clock-falls";

export const putFall = (db: Database, fall: Fall): Write =>
  putRecord(db, { pk: FALLS, sk: timeKey(fall.from), ...fall, expires: Math.ceil((fall.from + DOUBT_MS) / 1000) });

/** Those from the latest times come first. */
export const readFalls = (db: Database, most: number): Promise<Fall[]> =>
  collect(partition<Fall>(db, FALLS, { newestFirst: true, pageSize: most }), most);
