import * as z from "zod";
import { currencySchema } from "../money.ts";
import type { Aggregate } from "../stream.ts";
import { EXPORT_FORMATS, EXPORT_KINDS } from "./export-terms.ts";

/** The settings whose changes are significant events. */
export const WATCHED_SETTINGS = [
  "payTable",
  "antePaysFrom",
  "reportTimeZone",
  "significantWin",
  "significantTransfer",
] as const;
export type WatchedSetting = (typeof WATCHED_SETTINGS)[number];

const value = z.union([z.string(), z.number()]);
export type Settings = Record<WatchedSetting, z.infer<typeof value>>;

const event = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("setting-changed"),
    name: z.enum(WATCHED_SETTINGS),
    before: value.nullable(),
    after: value,
  }),
  z.strictObject({
    type: z.literal("export-requested"),
    exportId: z.string(),
    kind: z.enum(EXPORT_KINDS),
    from: z.string(),
    to: z.string(),
    format: z.enum(EXPORT_FORMATS),
    currency: currencySchema.nullable(),
    private: z.strictObject({ playerId: z.string().nullable(), reason: z.string().nullable() }),
  }),
]);
export type HouseEvent = z.infer<typeof event>;

/** What the operator does that concerns no one account or table. No player's command reads or writes it. */
export interface House {
  settings: Partial<Settings>;
}

export const HOUSE_ID = "main";

export const houseAggregate: Aggregate<House, HouseEvent> = {
  kind: "house",
  event,
  stateVersion: 1,
  initialState: { settings: {} },
  evolve: (house, event) =>
    event.type === "setting-changed" ? { settings: { ...house.settings, [event.name]: event.after } } : house,
};

export function noteSettings({ settings }: House, inUse: Settings): HouseEvent[] {
  return WATCHED_SETTINGS.filter((name) => settings[name] !== inUse[name]).map((name) => ({
    type: "setting-changed",
    name,
    before: settings[name] ?? null,
    after: inUse[name],
  }));
}
