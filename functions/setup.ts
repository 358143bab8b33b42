// Where `croupier serve`, the commands and the CDK construct get their config, and the system that goes with it.

import { dirname } from "node:path";
import { Games } from "../domain/games/games.ts";
import { BadConfig, type Config, checkedConfig, gamePackagesSchema } from "./core/config/config.ts";
import { readConfigFile } from "./core/config/config-file.ts";
import { type GamePackage, loadGamePackage } from "./game-packages.ts";
import { BUILT_IN } from "./games/built-in.ts";
import { servePackage } from "./games/packaged.ts";
import { createSystem, type System } from "./system.ts";

/** By their entry files, as `parseConfig` last loaded them. */
const loaded = new Map<string, GamePackage>();

export const packagesOf = ({ gamePackages = [] }: Pick<Config, "gamePackages">): GamePackage[] =>
  gamePackages.map((entry) => loaded.get(entry) ?? loadGamePackage(entry, "."));

/** The files of a config's packages that the fingerprint covers. */
export const packageSourcesOf = (config: Pick<Config, "gamePackages">): Record<string, string> =>
  Object.fromEntries(packagesOf(config).flatMap(({ sources }) => Object.entries(sources)));

/** What a config's packages add to the site. */
export const webFilesOf = (config: Pick<Config, "gamePackages">): Map<string, Buffer> =>
  new Map(packagesOf(config).flatMap(({ webFiles }) => [...webFiles]));

/** The built-in games, and those of a parsed config's packages. */
export function systemOf(config: Pick<Config, "gamePackages">): System {
  const games = [...BUILT_IN, ...packagesOf(config).map(({ definition }) => servePackage(definition))];
  const ids = games.map(({ rules }) => rules.id);
  const twice = ids.find((id, place) => ids.indexOf(id) !== place);
  if (twice) throw new BadConfig(`gamePackages: two games have the id ${twice}`);
  return createSystem({ games });
}

/** Loads the config's packages too, as from `folder`. */
export function parseConfig(input: unknown, folder = "."): Config {
  const listed = gamePackagesSchema.safeParse((input as Partial<Config> | null | undefined)?.gamePackages).data;
  if (!listed) return checkedConfig(systemOf({}), input);
  const packages = listed.map((specifier) => loadGamePackage(specifier, folder));
  for (const each of packages) loaded.set(each.entry, each);
  const resolved = { ...(input as object), gamePackages: packages.map(({ entry }) => entry) };
  return checkedConfig(systemOf(resolved), resolved);
}

/** Without a file, every setting has its default. */
export const readConfig = (path: string | undefined): Config =>
  path === undefined ? parseConfig({}) : readConfigFile(path, (json) => parseConfig(json, dirname(path)));

/** What a deployment keeps of a config. The paths of its packages mean nothing elsewhere, so it has their games' ids. */
export function deployedForm({ aws: _aws, ...settings }: Config): Omit<Config, "aws"> {
  const gamePackages = settings.gamePackages && packagesOf(settings).map(({ definition }) => definition.rules.id);
  return { ...settings, gamePackages, guests: settings.guests ?? false };
}

/** For the commands with `--aws`, which work with stand-ins for the packages' games. */
export function parseDeployedConfig(input: Partial<Config>): { config: Config; games: Games } {
  const { games: builtIn, protocols } = systemOf({});
  const games = new Games([...builtIn.all, ...(input.gamePackages ?? []).map((id) => builtIn.byId(id))]);
  return { config: checkedConfig({ games, protocols }, input), games };
}
