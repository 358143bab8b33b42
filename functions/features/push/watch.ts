import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Sockets } from "../../store/sockets.ts";
import { deleteWatcher, hasExpired, placeKey, putWatcher, watchersOf } from "./watchers.ts";

/** Of one player on one topic. Each costs a message for every change. */
const MOST_CONNECTIONS = 8;

const TOO_MANY = refuse("rate-limited", `You can watch this over ${MOST_CONNECTIONS} connections at once. Close one.`);

export interface Watch {
  topic: string;
  path: string;
  playerId: string;
  connectionId: string;
  expiresAt: number;
}

/** Starts or renews a watch. Each takes one of the player's places by a conditional write, so no race can add a place. */
export async function startWatch(runtime: Runtime, sockets: Sockets, watch: Watch): Promise<Refusal | null> {
  const { db } = runtime;
  const { topic, path, playerId, connectionId, expiresAt } = watch;
  const held = new Map((await watchersOf(db, topic, playerId)).map((watcher) => [watcher.sk, watcher]));
  const places = Array.from({ length: MOST_CONNECTIONS }, (_, place) => placeKey(playerId, place));
  const take = (sk: string): Promise<boolean> =>
    putWatcher(db, topic, { sk, connectionId, path, expires: Math.floor(expiresAt / 1000) });

  const own = places.filter((sk) => held.get(sk)?.connectionId === connectionId);
  for (const sk of [...own, ...places.filter((sk) => !held.has(sk))]) if (await take(sk)) return null;

  // No one is sure to be told when a connection ends, so those that seem to fill the places are asked after.
  for (const other of places.flatMap((sk) => held.get(sk) ?? [])) {
    if (!hasExpired(other, runtime.now()) && (await sockets.isOpen(other.connectionId))) continue;
    await deleteWatcher(db, other);
    if (await take(other.sk)) return null;
  }
  return TOO_MANY;
}
