// Where `croupier serve`, the commands and the CDK construct get their config, and the system that goes with it.
import { type Config, checkedConfig } from "./core/config/config.ts";
import { readConfigFile } from "./core/config/config-file.ts";
import { BUILT_IN } from "./games/built-in.ts";
import { createSystem, type System } from "./system.ts";

export const builtInSystem: System = createSystem({ games: BUILT_IN });

export const parseConfig = (input: unknown): Config => checkedConfig(builtInSystem, input);

/** Without a file, every setting has its default. */
export const readConfig = (path: string | undefined): Config =>
  path === undefined ? parseConfig({}) : readConfigFile(path, parseConfig);
