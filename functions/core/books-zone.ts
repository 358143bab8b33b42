// The books fix the time zone of their days, and the log notes it in each entry. Both read it here.
import { type Database, getItem } from "../store/database.ts";
import type { Runtime } from "./runtime.ts";

export const BOOKS_PROGRESS = { pk: "books#progress", sk: "-" };

/**
 * Ends the tag of the books' progress. The projector of 0.2.0 leaves it out, as it does the platforms' statements and
 * lists, so books that it wrote last are made again.
 */
export const BOOKS_LAYOUT = "by-platform";
export const hasFormerLayout = ({ tag }: { tag: string }): boolean => !tag.endsWith(BOOKS_LAYOUT);

/** Whether what follows the log may lack earlier commits, since the books are being made again after an upgrade. */
export async function booksAreUpgrading(db: Database): Promise<boolean> {
  const progress = await getItem<{ tag: string; upgrading?: true }>(db, "state", BOOKS_PROGRESS);
  return progress !== undefined && (progress.upgrading ?? hasFormerLayout(progress));
}

const zoneAt = async (db: Database, key: { pk: string; sk: string }): Promise<string | undefined> =>
  (await getItem<{ timeZone: string }>(db, "state", key))?.timeZone;

/** The zone of the books that 0.1.0 kept, if it kept any. */
export const readFormerZone = (db: Database): Promise<string | undefined> =>
  zoneAt(db, { pk: "books#checkpoint", sk: "-" });

/** The stored zone comes before the config's, since a command that works on the tables may have been given no config. */
export const zoneOfBooks = async ({ db, config }: Runtime): Promise<string> =>
  (await zoneAt(db, BOOKS_PROGRESS)) ?? (await readFormerZone(db)) ?? config.reportTimeZone;
