import { createHmac, timingSafeEqual } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { refuse } from "../../domain/refusal.ts";
import { downloadHeaders, type FileStore, LINK_SECONDS } from "../../functions/store/file-store.ts";
import { writeWhole } from "../whole-file.ts";
import { turnAway } from "./gateway.ts";
import type { FileServer } from "./http-server.ts";

interface Settings {
  folder: string;
  url: string;
  secret: string;
  now(): number;
}

const LINK = /^\/(exports\/[\w-]+\/[\w-][\w.-]*)\?(?:name=([\w.-]+)&)?expires=(\d{1,15})&signature=([\w-]{43})$/;
const BAD_LINK = refuse("forbidden", "This link has expired or is not ours. Read the export again for a fresh one.");
const GONE = refuse("not-found", "This file is no longer in the data folder. Ask for the export again.");

/** Stands in for S3 and its presigned links. */
export function exportFiles({ folder, url, secret, now }: Settings): { files: FileStore; serve: FileServer } {
  const sign = (key: string, expires: string, name = ""): string =>
    createHmac("sha256", secret).update(`link ${key} ${expires} ${name}`).digest("base64url");

  const files: FileStore = {
    async put(key, content) {
      const path = join(folder, key);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeWhole(path, content, 0o600);
    },
    get: (key) => readFile(join(folder, key)),
    remove: (key) => rm(join(folder, key), { force: true }),
    async *list(prefix) {
      if (!existsSync(join(folder, prefix))) return;
      for (const entry of await readdir(join(folder, prefix), { recursive: true, withFileTypes: true })) {
        if (entry.isFile()) yield relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/");
      }
    },
    async link(key, name) {
      const expires = String(Math.ceil(now() / 1000) + LINK_SECONDS);
      return `${url}/${key}?${name ? `name=${name}&` : ""}expires=${expires}&signature=${sign(key, expires, name)}`;
    },
  };

  const serve: FileServer = async ({ method, url: target = "" }, response) => {
    if (!target.startsWith("/exports/") || (method !== "GET" && method !== "HEAD")) return false;
    const [, key = "", name, expires = "", signature] = LINK.exec(target) ?? [];
    const ours =
      signature !== undefined && timingSafeEqual(Buffer.from(signature), Buffer.from(sign(key, expires, name)));
    const valid = ours && now() <= Number(expires) * 1000;
    const file = valid ? await open(join(folder, key)).catch(() => null) : null;
    if (!file) {
      const { statusCode, headers, body } = turnAway(valid ? GONE : BAD_LINK);
      response.writeHead(statusCode, headers).end(body);
      return true;
    }
    const { type, disposition } = downloadHeaders(name ?? key);
    response.writeHead(200, {
      "content-type": type,
      "content-disposition": disposition,
      "content-length": (await file.stat()).size,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
    });
    await pipeline(file.createReadStream(), response);
    return true;
  };

  return { files, serve };
}
