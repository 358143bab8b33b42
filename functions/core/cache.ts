import { LRUCache } from "lru-cache";
import type { Database } from "../store/database.ts";

/** Caches of at most `max` entries. Each database has its own, since one process can serve several. */
export function cachePerDatabase<Value extends {}>(max: number): (db: Database) => LRUCache<string, Value> {
  const caches = new WeakMap<Database, LRUCache<string, Value>>();
  return (db) => {
    const cache = caches.get(db) ?? new LRUCache<string, Value>({ max });
    caches.set(db, cache);
    return cache;
  };
}
