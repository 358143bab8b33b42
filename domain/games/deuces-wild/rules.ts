import type { Currency } from "../../money.ts";
import { DEUCES_WILD_CATEGORIES, type DeucesWildCategory } from "./category.ts";

/** In minor units. */
export type CoinValue = number;
/** The default. A hand that names no others was allowed these, so they never change. */
export const COIN_VALUES: readonly CoinValue[] = [25, 100, 500];
export const MAX_COINS = 5;

export interface DeucesWildRules {
  readonly version: string;
  /** Coins paid per coin bet, in the order of `DEUCES_WILD_CATEGORIES`, without the last. */
  readonly pays: readonly number[];
  /** Coins paid per coin for a natural royal flush when all five coins are bet. */
  readonly royalAtMaxCoins: number;
}

/** As a config gives it: the coins paid per coin, by line. */
export type PayTable = Record<Exclude<DeucesWildCategory, "nothing">, number> & {
  royalAtMaxCoins?: number | undefined;
};

export interface DeucesWildSettings {
  payTable: string;
  payTables?: Readonly<Record<string, PayTable>>;
  machineIdleSeconds: number;
  currencies?: Readonly<Record<Currency, { coinValues: readonly CoinValue[] }>> | undefined;
}

/** Smallest first. A currency that the config does not list, or no longer does, has the default. */
export const coinValuesIn = (
  { currencies }: Pick<DeucesWildSettings, "currencies">,
  currency: Currency,
): readonly CoinValue[] => currencies?.[currency]?.coinValues ?? COIN_VALUES;

export const DEFAULT_PAY_TABLE = "standard-v1";

/** Rounds name their version and replay under it for ever: add to this list, and never change an entry. */
export const DEUCES_WILD_RULES: readonly DeucesWildRules[] = [
  { version: "standard-v1", pays: [250, 200, 25, 15, 9, 4, 4, 3, 2, 1], royalAtMaxCoins: 800 },
  { version: "not-so-ugly-v1", pays: [250, 200, 25, 16, 10, 4, 4, 3, 2, 1], royalAtMaxCoins: 800 },
  { version: "full-pay-v1", pays: [250, 200, 25, 15, 9, 5, 3, 2, 2, 1], royalAtMaxCoins: 800 },
];

/**
 * An operator's own table has its pays in its version, as in `house:800-250-200-25-15-9-4-3-2-2-1`, the royal at five
 * coins first. So a round needs no config to be replayed, and other pays under the same name are another version.
 */
export function ownRules(name: string, table: PayTable): DeucesWildRules {
  const pays = DEUCES_WILD_CATEGORIES.flatMap((line) => (line === "nothing" ? [] : table[line]));
  const { royalAtMaxCoins = table["natural-royal-flush"] } = table;
  return { version: `${name}:${[royalAtMaxCoins, ...pays].join("-")}`, pays, royalAtMaxCoins };
}

/** The version that new hands get. Undefined if the settings name no pay table that there is. */
export function currentVersion({ payTable, payTables = {} }: DeucesWildSettings): string | undefined {
  const own = Object.hasOwn(payTables, payTable) && payTables[payTable];
  return own ? ownRules(payTable, own).version : DEUCES_WILD_RULES.find(({ version }) => version === payTable)?.version;
}

const OWN_VERSION = /^[a-z][a-z0-9-]*:\d{1,4}(-\d{1,4}){10}$/;

/** A version always gives the same object, since the analysis of best play is cached by it. */
const byVersion = new Map(DEUCES_WILD_RULES.map((rules) => [rules.version, rules]));

export function deucesWildRules(version: string): DeucesWildRules {
  if (!byVersion.has(version) && OWN_VERSION.test(version)) {
    const [royalAtMaxCoins = 0, ...pays] = version.replace(/^.*:/, "").split("-").map(Number);
    byVersion.set(version, { version, pays, royalAtMaxCoins });
  }
  const rules = byVersion.get(version);
  if (!rules) throw new RangeError(`This release does not know the Deuces Wild pay table "${version}"`);
  return rules;
}

/** The coins that a final hand wins in all. The stake is not returned on top. */
export function coinsWon(rules: DeucesWildRules, category: DeucesWildCategory, coins: number): number {
  if (category === "natural-royal-flush" && coins === MAX_COINS) return rules.royalAtMaxCoins * coins;
  return (rules.pays[DEUCES_WILD_CATEGORIES.indexOf(category)] ?? 0) * coins;
}

/** Every bet that these coin values allow. The most coins come first, since they have the best return. */
export function betsWith(coinValues: readonly CoinValue[]): { coins: number; coinValue: CoinValue }[] {
  const coins = Array.from({ length: MAX_COINS }, (_, fewer) => MAX_COINS - fewer);
  return coins.flatMap((coins) => coinValues.map((coinValue) => ({ coins, coinValue })));
}

/** The best bet that stakes exactly this. */
export const betOf = (
  stake: number,
  coinValues: readonly CoinValue[],
): ReturnType<typeof betsWith>[number] | undefined =>
  betsWith(coinValues).find(({ coins, coinValue }) => coins * coinValue === stake);
