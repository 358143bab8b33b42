// Only entry points import the value, and hand it in. The types name no code, so any file may use them.
import type * as z from "zod";
import { deucesWild } from "./deuces-wild/entry.ts";
import { Games } from "./games.ts";
import { holdem } from "./holdem-bonus/entry.ts";

export const BUILT_IN_GAMES = new Games([holdem, deucesWild]);

type Holdem = typeof holdem;
type DeucesWild = typeof deucesWild;
type BuiltIn = Holdem | DeucesWild;

export type GameId = BuiltIn["id"];
export type AnyRoundView = z.infer<BuiltIn["roundView"]>;

/** Their part of the config, and of a currency's settings. */
export type SettingFields = Holdem["settings"]["shape"] & DeucesWild["settings"]["shape"];
export type StakeFields = Holdem["stakes"]["shape"] & DeucesWild["stakes"]["shape"];

type Listed<Game extends BuiltIn> = { game: Game["id"]; enabled: boolean; freeRounds?: true } & z.infer<
  Game["catalogue"]["schema"]
>;

/** Their part of `GET /v1/games`. */
export type CatalogueEntries = (Listed<Holdem> | Listed<DeucesWild>)[];
export type ClockName = BuiltIn["catalogue"]["clocks"][number];
