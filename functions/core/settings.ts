import type { RegisteredGame } from "../../domain/games/games.ts";
import { type PlayerSettings, playerSettings } from "./config/overlay.ts";
import type { PlatformSettings } from "./config/platforms.ts";
import { keptScales } from "./kept-scales.ts";
import { type Registry, registryOf } from "./registry.ts";
import type { Runtime } from "./runtime.ts";

export type { PlatformSettings, PlayerSettings };

/** By the platform's own settings, or else the config. None of what they are made from is ever changed in place. */
const overlays = new WeakMap<object, { config: object; scales: object; settings: PlayerSettings }>();

/**
 * The settings that hold for a platform's players. Take the platform from the account or the session, since a transfer
 * wallet's id can look like a casino player's. Transfer wallets and shared tables have none.
 */
export function settingsFor(runtime: Runtime, platform: string | undefined): PlayerSettings {
  const { config } = runtime;
  const own = (platform && platformsOf(runtime).get(platform)) || undefined;
  const scales = keptScales(runtime.db);
  const known = overlays.get(own ?? config);
  if (known?.config === config && known.scales === scales) return known.settings;
  const settings = playerSettings(config, own, scales);
  overlays.set(own ?? config, { config, scales, settings });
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
