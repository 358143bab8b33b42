import { type Database, getItem } from "../../store/database.ts";
import { putIfTagged, transact } from "../../store/transaction.ts";

/** Where the sequencer looks for commits in the time index. */
export interface Cursors {
  /** Every commit that is dated before this is in the log. */
  completeBefore: number;
  /** The next pass starts here, a little before the last one ended, because the index lags. */
  readFrom: number;
  /** Where the last one ended. */
  readTo: number;
  /** The latest long steps of `completeBefore`, any of which may have been a wrong clock's. */
  leaps: [from: number, to: number][];
}

export interface LogHead {
  /** Every verifier key that the log has had, with the size at which it came into use. The last is today's. */
  keys: { key: string; from: number }[];
  size: number;
  checkpoint: string;
  cursors: Cursors;
  tag: string;
}

/** The number of the key under which the log last began from nothing. An index from before then means nothing now. */
export const beginningOf = ({ keys }: LogHead): number => keys.findLastIndex(({ from }) => from === 0);

const KEY = { pk: "log#head", sk: "-" };

export async function readLogHead(db: Database): Promise<LogHead | undefined> {
  const item = await getItem<{ head: string; tag: string }>(db, "state", KEY);
  return item && { ...JSON.parse(item.head), tag: item.tag };
}

/** Undefined if the head is no longer the one that was read. */
export async function replaceLogHead(
  db: Database,
  { keys, size, checkpoint, cursors }: Omit<LogHead, "tag">,
  read: LogHead | undefined,
): Promise<LogHead | undefined> {
  const [head, tag] = [{ keys, size, checkpoint, cursors }, String(Number(read?.tag ?? 0) + 1)];
  const written = await transact(db, [putIfTagged(db, { ...KEY, head: JSON.stringify(head), tag }, read?.tag)]);
  return written ? { ...head, tag } : undefined;
}
