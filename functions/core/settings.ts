import type { RegisteredGame } from "../../domain/games/games.ts";
import { type PlayerSettings, playerSettings } from "./config/overlay.ts";
import type { PlatformSettings } from "./config/platforms.ts";
import { type Registry, registryOf } from "./registry.ts";
import type { Runtime } from "./runtime.ts";

export type { PlatformSettings, PlayerSettings };

/** By the config, and then by the platform's own settings. Neither is ever changed in place. */
const overlays = new WeakMap<object, WeakMap<object, PlayerSettings>>();

/**
 * The settings that hold for a platform's players. Take the platform from the account or the session, since a transfer
 * wallet's id can look like a casino player's. Transfer wallets and shared tables have none.
 */
export function settingsFor(runtime: Runtime, platform: string | undefined): PlayerSettings {
  const { config } = runtime;
  const own = (platform && platformsOf(runtime).get(platform)) || undefined;
  const known = overlays.get(config) ?? new WeakMap<object, PlayerSettings>();
  const settings = known.get(own ?? config) ?? playerSettings(config, own);
  overlays.set(config, known.set(own ?? config, settings));
  return settings;
}

export const offersGame = ({ games }: PlayerSettings, id: string): boolean => games?.includes(id) ?? true;

/** The games that a platform's players may open a round in. */
export const gamesFor = (runtime: Runtime, platform: string | undefined): RegisteredGame[] =>
  runtime.games.all.filter(({ id }) => offersGame(settingsFor(runtime, platform), id));

/** The config has the last word on a name, also when it retires it. */
export const sourceOf = ({ platforms, retiredPlatforms }: Runtime["config"], name: string): "config" | "api" =>
  Object.hasOwn(platforms, name) || retiredPlatforms.includes(name) ? "config" : "api";

type Platforms = ReadonlyMap<string, PlatformSettings | null>;
const joined = new WeakMap<Runtime["config"], { registry: Registry; platforms: Platforms }>();

/** Every platform that may have players or be owed money, by name. A retired one has no settings. */
export function platformsOf(runtime: Pick<Runtime, "config" | "db">): Platforms {
  const [{ config }, registry] = [runtime, registryOf(runtime)];
  const known = joined.get(config);
  if (known?.registry === registry) return known.platforms;
  const platforms = new Map<string, PlatformSettings | null>(Object.entries(config.platforms));
  for (const name of config.retiredPlatforms) platforms.set(name, null);
  for (const [name, { settings }] of registry) if (settings && !platforms.has(name)) platforms.set(name, settings);
  joined.set(config, { registry, platforms });
  return platforms;
}

export const platformNames = (runtime: Pick<Runtime, "config" | "db">): string[] => [...platformsOf(runtime).keys()];

export const isSuspended = (runtime: Runtime, platform: string | undefined): boolean =>
  platform !== undefined && registryOf(runtime).get(platform)?.state.suspended === true;

/** Leaves out the retired ones. */
export const connectedPlatformNames = (runtime: Runtime): string[] =>
  [...platformsOf(runtime)].flatMap(([name, settings]) => (settings ? name : []));
