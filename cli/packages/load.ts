import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { BadConfig } from "../../functions/core/config/config.ts";
import { type GamePackage, loadGamePackage } from "../../functions/game-packages.ts";
import { misused } from "../exit.ts";

/** A package as a command line names it: by any path, or else by the name that it is installed under. */
export function packageAt(pathOrName: string): GamePackage {
  try {
    return loadGamePackage(existsSync(pathOrName) ? resolve(pathOrName) : pathOrName, ".");
  } catch (error) {
    throw error instanceof BadConfig ? misused(error.message) : error;
  }
}
