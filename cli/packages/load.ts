import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type GamePackage, loadGamePackage } from "../../functions/game-packages.ts";

/** A package as a command line names it: by any path, or else by the name that it is installed under. */
export function packageAt(pathOrName: string): GamePackage {
  return loadGamePackage(existsSync(pathOrName) ? resolve(pathOrName) : pathOrName, ".");
}
