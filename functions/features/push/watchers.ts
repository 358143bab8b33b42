import { allOf, anyOf } from "../../store/conditions.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { deleteRecord, putRecord, writeAlone } from "../../store/transaction.ts";

/** A connection that is to hear of a topic's changes. */
export interface Watcher {
  pk: string;
  sk: string;
  connectionId: string;
  /** As the client named it. */
  path: string;
  /** In seconds, as the table's time to live wants it. That deletes days late, so readers check it too. */
  expires: number;
}

const topicKey = (topic: string): string => `watchers#${topic}`;
const playerKey = (playerId: string): string => hashedKey(playerId).slice(0, 16);

/** The sort key of one of a player's numbered places on a topic. */
export const placeKey = (playerId: string, place: number): string => `${playerKey(playerId)}#${place}`;

/** False if another connection has that place. */
export function putWatcher(db: Database, topic: string, watcher: Omit<Watcher, "pk">): Promise<boolean> {
  const freeOrOwn = anyOf(["pk", "missing"], ["connectionId", "=", watcher.connectionId]);
  return writeAlone(db, putRecord(db, { pk: topicKey(topic), ...watcher }, freeOrOwn));
}

/** Leaves the place alone if it has been renewed, or has gone to another connection, since it was read. */
export async function deleteWatcher(db: Database, { pk, sk, connectionId, expires }: Watcher): Promise<void> {
  const unchanged = allOf(["connectionId", "=", connectionId], ["expires", "=", expires]);
  await writeAlone(db, deleteRecord(db, { pk, sk }, unchanged));
}

/** Everyone's, or one player's. Expired ones are among them. */
export function watchersOf(db: Database, topic: string, playerId?: string): Promise<Watcher[]> {
  const range = playerId === undefined ? {} : { from: `${playerKey(playerId)}#`, to: `${playerKey(playerId)}$` };
  return collect(partition<Watcher>(db, topicKey(topic), range));
}

export const hasExpired = ({ expires }: Watcher, now: number): boolean => 1000 * expires <= now;
