import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../functions/core/config/config.ts";
import { parseConfig, readConfig } from "../../functions/setup.ts";
import { misused } from "../exit.ts";
import { databasePath, publish, readJson } from "./data-folder.ts";

const SETTINGS_FILE = "last-served.json";

export function saveServedConfig(folder: string, config: Config): void {
  publish(join(folder, SETTINGS_FILE), config, renameSync);
}

/** The settings that the folder was last served with. Releases before 0.3.0 did not keep them. */
function servedConfig(folder: string): Config | undefined {
  const path = join(folder, SETTINGS_FILE);
  try {
    return existsSync(path) ? parseConfig(readJson(path)) : undefined;
  } catch (error) {
    throw misused(`Cannot use the settings in ${path}, so give --config. ${(error as Error).message}`);
  }
}

/** That of `--config`, or else the one that `--data` was last served with. */
export function configOf({ config: file, data }: { config?: string; data: string }): Config {
  if (file !== undefined) return readConfig(file);
  const config = servedConfig(data);
  if (!config && existsSync(databasePath(data)))
    console.error(
      `${data} has no record of its settings, so the defaults are used. If it has a config, give --config.`,
    );
  return config ?? parseConfig({});
}
