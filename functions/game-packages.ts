// Loads a game's package. It is bundled first, so that it may be TypeScript, and needs no build or install of its own.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { BuildFailure } from "esbuild";
import type { GameDefinition } from "../domain/packaged/rules.ts";
import { BadConfig } from "./core/config/config.ts";
import { pageFilesOf, publishedFilesOf } from "./game-web-files.ts";
import { definitionOf, GAME_KIT, type PackageCode } from "./games/package-code.ts";

export interface GamePackage extends PackageCode {
  /** The absolute path of the file whose default export is the game. */
  entry: string;
  definition: GameDefinition;
  /** The absolute path of each file of its rules and its page, by the name that the fingerprint lists it under. */
  sources: Record<string, string>;
  webFiles: Map<string, Buffer>;
}

const require = createRequire(import.meta.url);

function manifestIn(folder: string): { name?: string; exports?: unknown } | undefined {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")) : undefined;
}

/** The name of the package that a file is in. */
function packageNameOf(path: string): string | undefined {
  const folder = dirname(path);
  const name = folder === path ? undefined : (manifestIn(folder)?.name ?? packageNameOf(folder));
  return name === "croupier-rgs" ? undefined : name;
}

function bundle(specifier: string, folder: string): { entry: string; code: string; inputs: string[] } {
  // A package's `exports` count only when it is imported by its name, which works from within its own folder too.
  const own = /^[./]|^\w:/.test(specifier) ? manifestIn(resolve(folder, specifier)) : undefined;
  const [name, resolveDir] = own?.exports && own.name ? [own.name, resolve(folder, specifier)] : [specifier, folder];
  // Required here, so that a server without packages does not load it.
  const { buildSync }: typeof import("esbuild") = require("esbuild");
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: `export { default } from ${JSON.stringify(name)};`, resolveDir },
    absWorkingDir: resolveDir,
    bundle: true,
    format: "cjs",
    platform: "node",
    external: [GAME_KIT],
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const entry = resolve(resolveDir, String(metafile.inputs["<stdin>"]?.imports[0]?.path));
  const inputs = Object.keys(metafile.inputs).filter((path) => path !== "<stdin>");
  return { entry, code: String(outputFiles[0]?.text), inputs: inputs.map((path) => resolve(resolveDir, path)) };
}

function reasonOf(error: Error & Partial<BuildFailure>): string {
  const [first] = error.errors ?? [];
  if (!first) return error.message;
  const { text, location } = first;
  if (location && location.file !== "<stdin>") return `${location.file}:${location.line}: ${text}`;
  return text.startsWith("Could not resolve")
    ? "there is no such package. Install it, or start a folder's path with ./"
    : text;
}

/** `specifier` is a package's name, or the path of a folder or a file, as an import in `folder` would have it. */
export function loadGamePackage(specifier: string, folder: string): GamePackage {
  try {
    const { entry, code, inputs } = bundle(specifier, resolve(folder));
    const name = packageNameOf(entry);
    const definition = definitionOf({ name, code }, entry);
    const { rules } = definition;
    const pageFiles = pageFilesOf(rules, entry);
    const listed = (path: string): string => `games/${rules.id}/${relative(dirname(entry), path).replaceAll(sep, "/")}`;
    const sources = Object.fromEntries([...inputs, ...Object.values(pageFiles)].map((path) => [listed(path), path]));
    return { entry, name, code, definition, sources, webFiles: publishedFilesOf(rules, pageFiles) };
  } catch (error) {
    throw new BadConfig(`Cannot load the game ${specifier}: ${reasonOf(error as Error)}`);
  }
}
