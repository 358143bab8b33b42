import type { SettingFields } from "../../domain/games/built-in.ts";
import type { Settings } from "./config/config.ts";
import type { Runtime } from "./runtime.ts";

/** All that shapes a player's game or page. The rest of the config belongs to the deployment. */
export type PlayerSettings = Pick<Runtime, "games"> &
  Pick<
    Settings,
    | keyof SettingFields
    | "brand"
    | "frameOrigins"
    | "currencies"
    | "singleCurrency"
    | "minRoundSeconds"
    | "abandonSeconds"
    | "sessionSeconds"
    | "inactivitySeconds"
    | "realMoneyAdvice"
  >;

/**
 * The settings that hold for a platform's players. Take the platform from the account or the session, since a transfer
 * wallet's id can look like a casino player's. Transfer wallets and shared tables have none.
 */
export function settingsFor({ config, games }: Runtime, _platform: string | undefined): PlayerSettings {
  return { ...config, games };
}

export type PlatformSettings = Settings["platforms"][string];

/** Every platform that may have players or be owed money, by name. A retired one has no settings. */
export function platformsOf({ config }: Pick<Runtime, "config">): ReadonlyMap<string, PlatformSettings | null> {
  const retired = config.retiredPlatforms.map((name) => [name, null] as const);
  return new Map([...Object.entries(config.platforms), ...retired]);
}

export const platformNames = (runtime: Pick<Runtime, "config">): string[] => [...platformsOf(runtime).keys()];

/** Leaves out the retired ones. */
export const connectedPlatformNames = (runtime: Runtime): string[] =>
  [...platformsOf(runtime)].flatMap(([name, settings]) => (settings ? name : []));
