import * as z from "zod";
import { eventSchema } from "../event-schema.ts";
import type { Theory } from "../games/game.ts";
import { present } from "../invariant.ts";
import { type Currency, currencySchema } from "../money.ts";
import type { Aggregate } from "../stream.ts";
import { EXPORT_FORMATS, EXPORT_KINDS } from "./export-terms.ts";

const value = z.union([z.string(), z.number(), z.boolean()]);
export type SettingValue = z.infer<typeof value>;
/** By their paths in the config. */
export type SettingValues = Record<string, SettingValue>;

const event = eventSchema({
  "setting-changed": () => ({
    name: z.string(),
    before: value.nullable(),
    /** Null when the setting is taken out. Before `settings-recorded`, also when it goes back to its default. */
    after: value.nullable(),
  }),
  /** Every setting as it stood, once, so that each later change has a `before`. */
  "settings-recorded": () => ({ values: z.record(z.string(), value) }),
  "export-requested": () => ({
    exportId: z.string(),
    kind: z.enum(EXPORT_KINDS),
    from: z.string(),
    to: z.string(),
    format: z.enum(EXPORT_FORMATS),
    currency: currencySchema.nullable(),
    platform: z.string().optional(),
    private: z.strictObject({ playerId: z.string().nullable(), reason: z.string().nullable() }),
  }),
  "currency-added": () => ({ currency: currencySchema, decimals: z.int() }),
  /** What its default stakes and significant amounts are multiplied by from now on, unless a config says. */
  "currency-scaled": () => ({ currency: currencySchema, scale: z.number() }),
  /** New rounds of a package's game get this version. `before` is the one that they got until now. */
  "game-offered": () => ({
    game: z.string(),
    name: z.string(),
    before: z.string().nullable(),
    rulesVersion: z.string(),
    theory: z.strictObject({ return: z.number(), variance: z.number(), most: z.number(), least: z.number() }),
    sample: z.array(z.string()),
  }),
  "game-withdrawn": () => ({ game: z.string(), before: z.string() }),
  /** A significant event that no other stream has. `what` is its type in the export. */
  noted: () => ({
    what: z.string(),
    currency: currencySchema.optional(),
    game: z.string().optional(),
    amount: z.int().optional(),
    reference: z.string().optional(),
    before: z.unknown().optional(),
    after: z.unknown().optional(),
    private: z.strictObject({
      playerId: z.string().optional(),
      reason: z.string().optional(),
      /** For one that can hold a player's id. */
      reference: z.string().optional(),
    }),
  }),
});
export type HouseEvent = z.infer<typeof event>;
export type Noted = Omit<Extract<HouseEvent, { type: "noted" }>, "type">;

export interface OfferedVersion {
  rulesVersion: string;
  firstAt: number;
  theory: Theory;
  /** See `sampleOf`. */
  sample: string[];
}

export interface OfferedGame {
  name: string;
  /** The version that new rounds get. Null once the config has dropped the game. */
  offered: string | null;
  versions: OfferedVersion[];
}

function withOffer(
  game: OfferedGame | undefined,
  event: Extract<HouseEvent, { type: "game-offered" }>,
  at: number,
): OfferedGame {
  const { name, rulesVersion, theory, sample } = event;
  const firstAt = game?.versions.find((each) => each.rulesVersion === rulesVersion)?.firstAt ?? at;
  const others = game?.versions.filter((each) => each.rulesVersion !== rulesVersion) ?? [];
  return { name, offered: rulesVersion, versions: [...others, { rulesVersion, firstAt, theory, sample }] };
}

/** What the operator does that concerns no one account or table. No player's command reads or writes it. */
export interface House {
  settings: Partial<Record<string, SettingValue | null>>;
  /** Whether `settings` has every setting, or only those that the reports depend on. */
  hasAllSettings: boolean;
  /** Every `setting-changed`, oldest first. */
  changes: { at: number; name: string; value: SettingValue | null }[];
  /** The decimals of every currency that has been offered, besides the standard ones. */
  decimals: Record<Currency, number>;
  scales: Record<Currency, number>;
  /** Every game that a package has brought, by its id. */
  games: Record<string, OfferedGame>;
}

export const HOUSE_ID = "main";

export const houseAggregate: Aggregate<House, HouseEvent> = {
  kind: "house",
  event,
  // Earlier states have no upgrade, and are folded again.
  stateVersion: 6,
  initialState: { settings: {}, hasAllSettings: false, changes: [], decimals: {}, scales: {}, games: {} },
  evolve(house, event, { at }) {
    if (event.type === "currency-added")
      return { ...house, decimals: { ...house.decimals, [event.currency]: event.decimals } };
    if (event.type === "currency-scaled")
      return { ...house, scales: { ...house.scales, [event.currency]: event.scale } };
    if (event.type === "game-offered")
      return { ...house, games: { ...house.games, [event.game]: withOffer(house.games[event.game], event, at) } };
    if (event.type === "game-withdrawn") {
      const game = present(house.games[event.game], "the game");
      return { ...house, games: { ...house.games, [event.game]: { ...game, offered: null } } };
    }
    if (event.type === "settings-recorded")
      return { ...house, settings: { ...house.settings, ...event.values }, hasAllSettings: true };
    if (event.type !== "setting-changed") return house;
    const { name, after: value } = event;
    return {
      ...house,
      settings: { ...house.settings, [name]: value },
      changes: [...house.changes, { at, name, value }],
    };
  },
};
