import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { drawSecret } from "../../functions/core/keys/rotation.ts";
import { Exit, failed, misused } from "../exit.ts";
import { isRunning, killMarked, markOf, type ProcessMark } from "./processes.ts";

const KEYS_FILE = "keys.json";
const SERVER_FILE = "server.json";

export const databasePath = (folder: string): string => join(folder, "croupier.db");

export const hasKeys = (folder: string): boolean => existsSync(join(folder, KEYS_FILE));

const secret = z.string().min(32);
const keyringSecrets = z.record(z.string().regex(/^\d+$/), secret);
const localKeys = z.object({ sealing: keyringSecrets, session: keyringSecrets, staff: secret, exports: secret });
export type LocalKeys = z.infer<typeof localKeys>;

export function newKeys(): LocalKeys {
  return { sealing: { 0: drawSecret() }, session: { 0: drawSecret() }, staff: drawSecret(), exports: drawSecret() };
}

/** Writes a file whole or not at all. With `linkSync` it fails if the file exists, and with `renameSync` replaces it. */
export function publish(path: string, value: unknown, place: typeof linkSync): boolean {
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
    place(draft, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw misused(`Cannot write ${path}: ${(error as Error).message}`);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Makes the folder and its keys if they are missing, readable by the owner only. */
export function openDataFolder(folder: string): LocalKeys {
  const path = join(folder, KEYS_FILE);
  let isNew = false;
  try {
    isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
    // A folder that holds other things is not ours to close, though our files in it are private.
    if (readdirSync(folder).length === 0) chmodSync(folder, 0o700);
    if (!existsSync(path)) {
      if (existsSync(databasePath(folder)))
        throw new Error(`${KEYS_FILE} is gone, and open rounds need it. Restore it`);
      publish(path, newKeys(), linkSync);
    }
    const keys = localKeys.safeParse(readJson(path));
    if (!keys.success) throw new Error(`${KEYS_FILE} is damaged. Restore it`);
    return keys.data;
  } catch (error) {
    if (isNew && readdirSync(folder).length === 0) rmdirSync(folder);
    throw error instanceof Exit ? error : misused(`Cannot use the data folder ${folder}: ${(error as Error).message}`);
  }
}

export function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The lock on a data folder, which also tells other commands where its server is. */
export interface ServerRecord {
  process: ProcessMark;
  /** The locked folder's device and inode, which a rename keeps. Releases before 0.3.0 did not say. */
  folderId?: string;
  engine?: ProcessMark;
  url?: string;
  endpoint?: string;
}

const readRecord = (folder: string): ServerRecord | undefined =>
  readJson(join(folder, SERVER_FILE)) as ServerRecord | undefined;

function idOf(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev} ${ino}`;
}

/** A folder that was copied while it was served has the original's record, and must leave its processes alone. */
const cameWithCopy = ({ folderId }: ServerRecord, folder: string): boolean =>
  folderId !== undefined && folderId !== idOf(folder);

export function runningServer(folder: string): ServerRecord | undefined {
  const record = existsSync(join(folder, SERVER_FILE)) ? readRecord(folder) : undefined;
  return record && record.folderId === idOf(folder) && isRunning(record.process) ? record : undefined;
}

export interface Lock {
  note(facts: Omit<ServerRecord, "process" | "folderId">): void;
  release(): void;
}

/**
 * Takes the folder for this process, clearing what a server that was killed left behind.
 *
 * The lock is free only when its process has ended. Libraries such as proper-lockfile free a lock that has not been
 * touched for a while, so a server on a suspended laptop could wake to find a second one on its database.
 */
export function lockDataFolder(folder: string): Lock {
  const path = join(folder, SERVER_FILE);
  let record: ServerRecord = { process: markOf(process.pid), folderId: idOf(folder) };
  if (!publish(path, record, linkSync)) {
    const found = readRecord(folder);
    const left = found && cameWithCopy(found, folder) ? undefined : found;
    const stale = !left?.process || !isRunning(left.process);
    if (stale) rmSync(path, { force: true });
    if (!stale || !publish(path, record, linkSync)) {
      const { process: holder, url } = readRecord(folder) ?? {};
      throw failed(
        `The data folder ${folder} is in use by process ${holder?.pid}${url ? `, serving ${url}` : ""}. Stop it, or choose another folder with --data.`,
      );
    }
    if (left?.engine) killMarked(left.engine);
  }
  return {
    note(facts) {
      record = { ...record, ...facts };
      publish(path, record, renameSync);
    },
    release: () => rmSync(path, { force: true }),
  };
}

/** Refuses while a server runs on the folder, which would not learn of the new keys and could not read what they seal. */
export function changeKeys(folder: string, change: (keys: LocalKeys) => LocalKeys): void {
  const path = join(folder, KEYS_FILE);
  if (!hasKeys(folder)) throw misused(`${folder} holds no Croupier keys. Name its folder with --data.`);
  const lock = lockDataFolder(folder);
  try {
    publish(path, change(openDataFolder(folder)), renameSync);
  } finally {
    lock.release();
  }
}
