import type { Commit } from "../../../domain/commit.ts";
import type { Runtime } from "../../core/runtime.ts";
import { writeAll } from "../../store/batch.ts";
import { type Database, partition } from "../../store/database.ts";
import { nameOf, type Place } from "../../store/find-commits.ts";
import { deleteRecord, putRecord } from "../../store/transaction.ts";
import { readLogHead } from "./head.ts";

const LATE = "log#late";
/** The cursor may move on before the index has the commit. */
const MARGIN_MS = 10_000;

/**
 * For a reader of the events table's stream. It tells the sequencer of commits that a wrong clock has dated behind its
 * cursor. While the clocks are right and that reader keeps up, this writes nothing.
 */
export async function noteLate(
  { db }: Pick<Runtime, "db">,
  commits: readonly Pick<Commit, "stream" | "version" | "at">[],
): Promise<void> {
  const before = ((await readLogHead(db))?.cursors.completeBefore ?? 0) + MARGIN_MS;
  const late = new Map(commits.filter(({ at }) => at < before).map((commit) => [nameOf(commit), commit]));
  await writeAll(
    db,
    [...late].map(([sk, { stream, version }]) => putRecord(db, { pk: LATE, sk, stream, version })),
  );
}

export const readLate = (db: Database): AsyncGenerator<Place> => partition<Place>(db, LATE);

export const removeLate = (db: Database, places: readonly Place[]): Promise<void> =>
  writeAll(
    db,
    places.map((place) => deleteRecord(db, { pk: LATE, sk: nameOf(place) })),
  );
