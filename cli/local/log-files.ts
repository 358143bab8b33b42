import { randomUUID } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { drawSecret } from "../../functions/core/keys/rotation.ts";
import type { LogFiles, LogStorage } from "../../functions/store/log-files.ts";

const instead =
  <T>(code: string, value: T) =>
  (error: NodeJS.ErrnoException): T => {
    if (error.code !== code) throw error;
    return value;
  };

/** Stands in for the log's bucket and its secrets, with `log/` in the data folder. */
export function localLog(folder: string): LogStorage {
  const pathOf = (key: string): string => join(folder, "log", key);
  const files: LogFiles = {
    get: (key) => readFile(pathOf(key)).catch(instead("ENOENT", undefined)),
    async create(key, bytes) {
      const draft = pathOf(`draft-${randomUUID()}`);
      await mkdir(dirname(pathOf(key)), { recursive: true, mode: 0o700 });
      try {
        await writeFile(draft, bytes, { mode: 0o600, flush: true });
        return await link(draft, pathOf(key)).then(() => true, instead("EEXIST", false));
      } finally {
        await rm(draft, { force: true });
      }
    },
    removeFolder: (key) => rm(pathOf(key), { recursive: true, force: true }),
  };
  async function secret(name: string): Promise<string> {
    const stored = await files.get(`secrets/${name}`);
    if (stored) return Buffer.from(stored).toString();
    await files.create(`secrets/${name}`, Buffer.from(drawSecret()));
    return secret(name);
  }
  return { files, secret: () => secret("log"), webhookSecret: () => secret("webhooks"), restoredWithTables: true };
}
