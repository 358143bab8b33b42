import * as z from "zod";
import { REGISTRY } from "./built-in.ts";
import type { RegisteredGame } from "./games.ts";

export type Registry = typeof REGISTRY;
export type GameId = Registry[number]["id"];

export const GAMES: readonly RegisteredGame[] = REGISTRY;
export const GAME_IDS: readonly string[] = REGISTRY.map(({ id }) => id);

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type SettingFields = AllOf<Registry[number]["settings"]["shape"]>;

/** Every game's part of the config. */
export const gameSettings: SettingFields = Object.assign({}, ...GAMES.map(({ settings }) => settings.shape));
export type GameSettings = { [Name in keyof SettingFields]: z.output<SettingFields[Name]> };

/** Every game's part of a currency's settings. */
export const gameStakes: AllOf<Extract<Registry[number], { stakes: unknown }>["stakes"]["shape"]> = Object.assign(
  {},
  ...GAMES.map(({ stakes }) => stakes?.shape),
);

type View = Registry[number]["roundView"];
export const anyRoundView = z.discriminatedUnion(
  "game",
  REGISTRY.map(({ roundView }) => roundView) as [View, ...View[]],
);
export type AnyRoundView = z.infer<typeof anyRoundView>;
