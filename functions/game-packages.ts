// Loads a game's package. It is bundled first, so that it may be TypeScript, and needs no build or install of its own.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { compileFunction } from "node:vm";
import type { BuildFailure } from "esbuild";
import { isGameDefinition } from "../domain/packaged/define.ts";
import * as gameKit from "../domain/packaged/index.ts";
import type { GameDefinition } from "../domain/packaged/rules.ts";
import { BadConfig } from "./core/config/config.ts";

export interface GamePackage {
  /** The absolute path of the file whose default export is the game. */
  entry: string;
  /** That file with all that it imports but `croupier-rgs/game`, as one CommonJS module. */
  code: string;
  definition: GameDefinition;
}

const GAME_KIT = "croupier-rgs/game";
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

function bundle(specifier: string, folder: string): Omit<GamePackage, "definition"> {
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
  return { entry, code: String(outputFiles[0]?.text) };
}

function defaultExportOf(code: string, filename: string): unknown {
  const module = { exports: {} as { default?: unknown } };
  const provide = (name: string): unknown => (name === GAME_KIT ? gameKit : require(name));
  compileFunction(`"use strict";${code}`, ["module", "exports", "require"], { filename })(
    module,
    module.exports,
    provide,
  );
  return module.exports.default;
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
    const { entry, code } = bundle(specifier, resolve(folder));
    const game = defaultExportOf(code, entry);
    if (!isGameDefinition(game)) throw new TypeError("its default export must be made with defineGame");
    return { entry, code, definition: { rules: { package: packageNameOf(entry), ...game.rules } } };
  } catch (error) {
    throw new BadConfig(`Cannot load the game ${specifier}: ${reasonOf(error as Error)}`);
  }
}
