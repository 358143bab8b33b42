import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../functions/core/config/config.ts";
import { parseConfig } from "../../functions/setup.ts";
import { misused } from "../exit.ts";
import { publish, readJson } from "./data-folder.ts";

const SETTINGS_FILE = "last-served.json";

export function saveServedConfig(folder: string, config: Config): void {
  publish(join(folder, SETTINGS_FILE), config, renameSync);
}

/** The settings that the folder was last served with. Releases before 0.3.0 did not keep them. */
export function servedConfig(folder: string): Config | undefined {
  const path = join(folder, SETTINGS_FILE);
  try {
    return existsSync(path) ? parseConfig(readJson(path)) : undefined;
  } catch (error) {
    throw misused(`Cannot use the settings in ${path}, so give --config. ${(error as Error).message}`);
  }
}
