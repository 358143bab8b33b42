import type { Mark } from "../../../domain/games/game.ts";
import { anyOf } from "../../store/conditions.ts";
import { type Database, getItem } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, type Write } from "../../store/transaction.ts";

const keyOf = ({ name, playerId }: Omit<Mark, "until">) => ({ pk: `mark#${hashedKey(name, playerId)}`, sk: "-" });
const itemOf = (mark: Mark) => ({ ...keyOf(mark), until: mark.until, expires: Math.ceil(mark.until / 1000) });

/** Until when the player has the mark. It is 0, or in the past, if they have none. */
export async function markedUntil(db: Database, mark: Omit<Mark, "until">): Promise<number> {
  return (await getItem<{ until: number }>(db, "state", keyOf(mark)))?.until ?? 0;
}

export const putMark = (db: Database, mark: Mark): Write => putRecord(db, itemOf(mark));

/** Fails its transaction if another venue has given the player this mark meanwhile. */
export const putNewMark = (db: Database, mark: Mark, now: number): Write =>
  putRecord(db, itemOf(mark), anyOf(["pk", "missing"], ["until", "<=", now]));
