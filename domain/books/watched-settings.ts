import type { Games } from "../games/games.ts";
import type { Currency } from "../money.ts";
import type { House, HouseEvent, SettingValues } from "./house.ts";
import { DEFAULT_SIZE, SIZE_NAMES, type Sizes, sizesAt, type Thresholds, thresholdsOf } from "./sizes.ts";

/** These are significant events of the first config even at their defaults. */
export const alwaysRecorded = (games: Games): string[] => [
  ...games.all.toSorted((a, b) => (a.id < b.id ? -1 : 1)).flatMap(({ payTable }) => payTable?.setting ?? []),
  ...["reportTimeZone", "significantWin", "significantTransfer"],
];

export interface WatchedConfig extends Thresholds {
  currencies: Readonly<Record<Currency, Partial<Sizes> & { scale?: number }>>;
  significantSumFactors: Record<string, number>;
  inactivitySeconds?: number | undefined;
  platforms: Record<string, { protocol: string }>;
}

/** The settings that the reports depend on, which are significant events from the first config on. */
function reportSettings(games: Games, config: WatchedConfig): SettingValues {
  const { significantWager, currencies = {} } = thresholdsOf(config);
  const under = (path: string, values: object): [string, unknown][] =>
    Object.entries(values).map(([name, value]) => [`${path}.${name}`, value]);
  const settings: [string, unknown][] = [
    ...alwaysRecorded(games).map((name): [string, unknown] => [name, config[name as keyof WatchedConfig]]),
    ["significantWager", significantWager === DEFAULT_SIZE ? undefined : significantWager],
    ["inactivitySeconds", config.inactivitySeconds],
    ...under("significantSumFactors", config.significantSumFactors).filter(([, factor]) => factor !== 1),
    ...Object.entries(currencies).flatMap(([currency, sizes]) => under(`currencies.${currency}`, sizes)),
    ...Object.entries(config.currencies).flatMap(([currency, { scale }]) => under(`currencies.${currency}`, { scale })),
    ...Object.entries(config.platforms).flatMap(([name, { protocol }]) => under(`platforms.${name}`, { protocol })),
  ];
  return Object.fromEntries(settings.filter(([, value]) => value !== undefined)) as SettingValues;
}

function changesTo(inUse: SettingValues, { settings }: House): HouseEvent[] {
  return [...new Set([...Object.keys(settings), ...Object.keys(inUse)])]
    .map((name) => ({
      type: "setting-changed" as const,
      name,
      before: settings[name] ?? null,
      after: inUse[name] ?? null,
    }))
    .filter(({ before, after }) => before !== after);
}

/** An event for each setting whose value is not the one on record. `values` has all of the config's. */
export function noteSettings(games: Games, house: House, config: WatchedConfig, values: SettingValues): HouseEvent[] {
  if (house.hasAllSettings) return changesTo(values, house);
  return [...changesTo(reportSettings(games, config), house), { type: "settings-recorded", values }];
}

/** The sizes that were in force at a time. Before the first config was recorded, they are that config's. */
export function thresholdsAt({ changes, scales }: House, time: number, unrecorded: Thresholds): Thresholds {
  if (!changes[0]) return unrecorded;
  const last = Math.max(time, changes[0].at);
  const inForce = new Map(changes.filter(({ at }) => at <= last).map(({ name, value }) => [name, value]));
  const sizes: Sizes = {
    significantWin: DEFAULT_SIZE,
    significantTransfer: DEFAULT_SIZE,
    significantWager: DEFAULT_SIZE,
  };
  const currencies: Record<string, Partial<Sizes>> = {};
  const scaleOf = { ...scales };
  for (const [path, value] of inForce) {
    const [, currency, field] = /^(?:currencies\.(\w+)\.)?(\w+)$/.exec(path) ?? [];
    if (currency !== undefined && field === "scale" && typeof value === "number") scaleOf[currency] = value;
    const name = SIZE_NAMES.find((each) => each === field);
    if (name === undefined || typeof value !== "number") continue;
    if (currency === undefined) sizes[name] = value;
    else currencies[currency] = { ...currencies[currency], [name]: value };
  }
  for (const [currency, scale] of Object.entries(scaleOf))
    if (scale !== 1) currencies[currency] = { ...sizesAt(scale, sizes), ...currencies[currency] };
  return { ...sizes, currencies };
}

/** Whether a platform of this name is in the config, or ever was. */
export const hasHadPlatform = ({ changes }: House, name: string): boolean =>
  changes.some((change) => change.name === `platforms.${name}.protocol`);
