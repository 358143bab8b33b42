import type { PlatformState } from "../../domain/platform.ts";
import { collect, type Database, getItem, partition } from "../store/database.ts";
import { putRecord, type Write } from "../store/transaction.ts";
import type { PlatformSettings } from "./config/platforms.ts";
import type { Runtime } from "./runtime.ts";

/*
 * The registry has a copy of each platform's stream as it now stands, all in one partition, and a mark that every change
 * renews. A process keeps it in memory, and reads it again only when the mark is another.
 */

/** A change must hold everywhere within 5 seconds. */
const FRESH_MS = 4000;

const ENTRIES = "platforms#all";
export const REGISTRY_MARK = { pk: "platforms#mark", sk: "-" };

export const entryKey = (name: string) => ({ pk: ENTRIES, sk: name });

export interface StoredEntry {
  sk: string;
  state: PlatformState;
}

export const putEntry = (db: Database, name: string, state: PlatformState): Write =>
  putRecord(db, { ...entryKey(name), state });

export const renewMark = ({ db, randomBytes }: Runtime): Write =>
  putRecord(db, { ...REGISTRY_MARK, mark: randomBytes(12).toString("base64url") });

export const isRegistryEmpty = async (db: Database): Promise<boolean> =>
  (await collect(partition(db, ENTRIES, { pageSize: 1 }), 1)).length === 0;

interface Entry {
  state: PlatformState;
  settings: PlatformSettings | null;
}

export type Registry = ReadonlyMap<string, Entry>;

interface Memory {
  entries: Registry;
  mark?: string | undefined;
  lastRead?: { beganAt: number; done: Promise<void> } | undefined;
}

const EMPTY: Registry = new Map();
const memories = new WeakMap<Database, Memory>();

/** As of the last `refreshRegistry`. It is the same object until something changes. */
export const registryOf = ({ db }: Pick<Runtime, "db">): Registry => memories.get(db)?.entries ?? EMPTY;

async function read(db: Database, memory: Memory): Promise<void> {
  // The mark is read first, so a change that the query misses leaves a newer one.
  const { mark } = (await getItem<{ mark: string }>(db, "state", REGISTRY_MARK)) ?? {};
  if (mark === memory.mark) return;
  const entries = new Map<string, Entry>();
  for await (const { sk: name, state } of partition<StoredEntry>(db, ENTRIES)) {
    const known = memory.entries.get(name);
    // What is worked out from settings is cached by their identity.
    const settings = known?.state.settings === state.settings ? known.settings : JSON.parse(state.settings ?? "null");
    entries.set(name, { state, settings });
  }
  Object.assign(memory, { entries, mark });
}

/** Callers within `freshMs` of a read share it, so the load grows with processes, and not with play or casinos. */
export function refreshRegistry({ db, now }: Pick<Runtime, "db" | "now">, freshMs = FRESH_MS): Promise<void> {
  const memory = memories.get(db) ?? { entries: EMPTY };
  memories.set(db, memory);
  const [beganAt, last] = [now(), memory.lastRead];
  if (last && beganAt >= last.beganAt && beganAt < last.beganAt + freshMs) return last.done;
  // One read at a time, so that a slow one cannot put back what a later one has replaced.
  const done = Promise.allSettled([last?.done]).then(() => read(db, memory));
  memory.lastRead = { beganAt, done };
  done.catch(() => {
    if (memory.lastRead?.done === done) memory.lastRead = undefined;
  });
  return done;
}
