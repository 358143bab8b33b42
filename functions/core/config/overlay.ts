import { type Currency, PLAY_MONEY, STANDARD_DECIMALS } from "../../../domain/money.ts";
import type { PackageTerms } from "../../../domain/packaged/game.ts";
import type { PlatformSettings } from "./platforms.ts";
import type { PlaySettings } from "./play.ts";
import { type Stakes, stakesAt, usualScale } from "./scales.ts";

type GivenCurrencies = NonNullable<PlatformSettings["currencies"]>;

/** The part of the config that a platform's settings are laid over. */
export type TopLevel = PlaySettings & { currencies: GivenCurrencies; defaultStakes: Stakes };

export type CurrencyTerms = Stakes & PackageTerms & { decimals: number; maxRoundStake?: number };

/** All that shapes a player's game or page. The rest of the config belongs to the deployment. */
export type PlayerSettings = PlaySettings & { currencies: Record<Currency, CurrencyTerms> };

export const decimalsOf = (currencies: GivenCurrencies = {}): Record<Currency, number> =>
  Object.fromEntries(Object.entries(currencies).map(([code, { decimals = STANDARD_DECIMALS }]) => [code, decimals]));

/**
 * A platform's setting replaces the top level's whole, but its currencies do so field by field, and its pay tables are
 * added. It always has play money, for demo play. `scales` has those that currencies began with.
 */
export function playerSettings(
  top: TopLevel,
  platform: PlatformSettings | undefined,
  scales: Readonly<Record<Currency, number>> = {},
): PlayerSettings {
  const codes = new Set([...Object.keys(platform?.currencies ?? top.currencies), PLAY_MONEY]);
  const currencies = [...codes].map((code) => {
    const given = { ...top.currencies[code], ...platform?.currencies?.[code] };
    const scale = given.scale ?? scales[code] ?? usualScale(code);
    return [code, { ...given, scale, ...stakesAt(scale, top.defaultStakes, given) }];
  });
  return {
    ...top,
    ...platform,
    payTables: { ...top.payTables, ...platform?.payTables },
    currencies: Object.fromEntries(currencies),
  };
}
