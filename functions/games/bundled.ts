// On Lambda, each package's game is a file beside the function's code, which is read only when that game is needed.
import { readFileSync } from "node:fs";
import type { ServedGame } from "../core/game.ts";
import { definitionOf } from "./package-code.ts";
import { servePackage } from "./packaged.ts";

export const bundledFileOf = (id: string): string => `game.${id}.json`;

export function bundledGame(id: string): ServedGame {
  const file = bundledFileOf(id);
  return servePackage(definitionOf(JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8")), file));
}
