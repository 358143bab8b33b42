import { mkdir, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Job } from "../../functions/core/job.ts";
import { createTables } from "../../functions/store/create-tables.ts";
import type { Database, Home } from "../../functions/store/database.ts";
import { checkHome, markHome } from "../../functions/store/home.ts";
import { type Exit, failed } from "../exit.ts";
import { watchWrites } from "./scheduler.ts";

/**
 * A data folder's mark names an empty, numbered file in `home/` by its inode and time of birth. Renaming the folder keeps
 * those, and copying it does not. Each new mark replaces the file, so an older database no longer finds its own, even when
 * it is written over the present one in place.
 */
export function folderHome(folder: string): Home {
  const home = join(folder, "home");
  const pathOf = (number: number): string => join(home, String(number));

  async function numbers(): Promise<number[]> {
    await mkdir(home, { recursive: true, mode: 0o700 });
    return (await readdir(home)).filter((name) => /^\d+$/.test(name)).map(Number);
  }

  async function markOf(number: number): Promise<string> {
    const { ino, birthtimeNs, ctimeNs } = await stat(pathOf(number), { bigint: true });
    // Some file systems keep no time of birth.
    return `${number} ${ino} ${birthtimeNs || ctimeNs}`;
  }

  return {
    async matches(mark) {
      const found = await numbers();
      // The first file is written before the first mark is stored.
      if (mark === undefined) return found.every((number) => number === 1);
      const own = Number.parseInt(mark, 10);
      // A crash can leave the file before ours, and any after it. An older one has come back with a backup.
      return found.includes(own) && Math.min(...found) >= own - 1 && mark === (await markOf(own));
    },
    async newMark(store) {
      const old = await numbers();
      const next = Math.max(0, ...old) + 1;
      await writeFile(pathOf(next), "", { mode: 0o600, flush: true });
      await store(await markOf(next));
      for (const number of old) await rm(pathOf(number));
    },
  };
}

/**
 * Refuses a copy. Otherwise it returns a job that marks the tables anew whenever they have been written to, so that a backup
 * which is taken while the server runs goes out of date too.
 */
export async function keepMarked(db: Database, folder: string): Promise<Job & { run(): Promise<null> }> {
  const home = folderHome(folder);
  await createTables(db);
  await checkHome(db, home);
  const wasWritten = watchWrites(db);
  await markHome(db, home);
  async function run(): Promise<null> {
    if (wasWritten()) await markHome(db, home);
    return null;
  }
  return { name: "Marker", periodMinutes: 1, eager: "always", needs: {}, run };
}

export function restoredFolder(folder: string): Exit {
  const command = `croupier after-restore --data ${/^[\w./:-]+$/.test(folder) ? folder : `"${folder}"`}`;
  return failed(
    [
      `The data in ${folder} was copied or restored from a backup, so its next cards may be known. Make it safe to play on:`,
      `  ${command}`,
      "If it was only moved, and nothing has been played on the original since:",
      `  ${command} --moved`,
    ].join("\n"),
  );
}
