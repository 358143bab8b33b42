import type { WalletId } from "../../../domain/money.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Runtime } from "../../core/runtime.ts";
import { allOf, anyOf } from "../../store/conditions.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import type { Sockets } from "../../store/sockets.ts";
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
  /** Whose view its messages are to carry, if it asked for that. */
  viewer?: WalletId | undefined;
  /** The player's casino, whose lobby lacks the tables of others. */
  platform?: string | undefined;
}

const topicKey = (topic: string): string => `watchers#${topic}`;
const playerKey = (playerId: string): string => hashedKey(playerId).slice(0, 16);

/** The sort key of one of a player's numbered places on a topic. */
const placeKey = (playerId: string, place: number): string => `${playerKey(playerId)}#${place}`;

/** False if another connection has that place. */
function putWatcher(db: Database, topic: string, watcher: Omit<Watcher, "pk">): Promise<boolean> {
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

/** How many one player may have on one topic. Each costs a message for every change. */
const MOST_CONNECTIONS = 8;

const TOO_MANY = refuse("rate-limited", `You can watch this over ${MOST_CONNECTIONS} connections at once. Close one.`);

export interface Watch extends Pick<Watcher, "path" | "connectionId" | "viewer" | "platform"> {
  topic: string;
  playerId: string;
  expiresAt: number;
}

/** Starts or renews a watch. Each takes one of the player's places by a conditional write, so no race can add a place. */
export async function startWatch(runtime: Runtime, sockets: Sockets, watch: Watch): Promise<Refusal | null> {
  const { db } = runtime;
  const { topic, path, playerId, connectionId, expiresAt, viewer, platform } = watch;
  const held = new Map((await watchersOf(db, topic, playerId)).map((watcher) => [watcher.sk, watcher]));
  const places = Array.from({ length: MOST_CONNECTIONS }, (_, place) => placeKey(playerId, place));
  const take = (sk: string): Promise<boolean> =>
    putWatcher(db, topic, { sk, connectionId, path, expires: Math.floor(expiresAt / 1000), viewer, platform });

  const own = places.filter((sk) => held.get(sk)?.connectionId === connectionId);
  for (const sk of [...own, ...places.filter((sk) => !held.has(sk))]) if (await take(sk)) return null;

  // The gateway does not always tell us when a connection ends, so ask it whether those in the places are still open.
  for (const other of places.flatMap((sk) => held.get(sk) ?? [])) {
    if (!hasExpired(other, runtime.now()) && (await sockets.isOpen(other.connectionId))) continue;
    await deleteWatcher(db, other);
    if (await take(other.sk)) return null;
  }
  return TOO_MANY;
}
