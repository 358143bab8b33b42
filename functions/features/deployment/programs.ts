import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { inPackage } from "../../core/package-root.ts";

export interface HashedFile {
  path: string;
  sha256: string;
}

export interface Programs {
  name: string;
  version: string;
  /** The SHA-256 of the files' list, as `sha256sum` prints it. */
  digest: string;
  files: HashedFile[];
}

const PROGRAM_FOLDERS = ["bin", "dist"];
const STAMP = "software.json";

export const sha256 = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

export const listingOf = (files: readonly HashedFile[]): string =>
  files.map(({ path, sha256 }) => `${sha256}  ${path}\n`).join("");

/** The order of `LC_ALL=C sort`. */
const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

function hashFiles(root: string, folders: readonly string[]): HashedFile[] {
  return folders
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll(sep, "/"))
    .sort(byBytes)
    .map((path) => ({ path, sha256: sha256(readFileSync(join(root, path))) }));
}

/** The paths of the files of games' packages, by the names to list them under. */
type Sources = Readonly<Record<string, string>>;

/** The programs of the installed package or built clone that this file is in, and then those of the games' packages. */
export function packagePrograms(games: Sources = {}): Programs {
  const root = inPackage();
  const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const ofGames = Object.entries(games)
    .sort(([a], [b]) => byBytes(a, b))
    .map(([path, source]) => ({ path, sha256: sha256(readFileSync(source)) }));
  const files = [...hashFiles(root, PROGRAM_FOLDERS), ...ofGames];
  return { name, version, digest: sha256(listingOf(files)), files };
}

/** Which package a Lambda's bundle was made from, and what came of it. */
interface Stamp extends Omit<Programs, "files"> {
  bundleDigest: string;
}

const bundleFiles = (folder: string): HashedFile[] => hashFiles(folder, ["."]).filter(({ path }) => path !== STAMP);

export function stampBundle(folder: string, games?: Sources): void {
  const { files: _files, ...programs } = packagePrograms(games);
  const stamp: Stamp = { ...programs, bundleDigest: sha256(listingOf(bundleFiles(folder))) };
  writeFileSync(join(folder, STAMP), JSON.stringify(stamp));
}

/** A bundle stands for its package for as long as its files are those that were made. Then it has a digest of its own. */
function bundlePrograms(folder: string): Programs {
  const stamped = existsSync(join(folder, STAMP));
  const stamp: Partial<Stamp> = stamped ? JSON.parse(readFileSync(join(folder, STAMP), "utf8")) : {};
  const files = bundleFiles(folder);
  const own = sha256(listingOf(files));
  const { name = "unknown", version = "unknown", digest = own } = stamp;
  return { name, version, digest: own === stamp.bundleDigest ? digest : own, files };
}

/** Reads every file anew. */
export function runningPrograms(games?: Sources): Programs {
  const bundle = process.env.LAMBDA_TASK_ROOT;
  return bundle ? bundlePrograms(bundle) : packagePrograms(games);
}
