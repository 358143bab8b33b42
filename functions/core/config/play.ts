import * as z from "zod";
import type { SettingFields } from "../../../domain/games/built-in.ts";
import type { Games } from "../../../domain/games/games.ts";
import { MAX_CLOCK_SECONDS, upToAYear } from "../../../domain/round.ts";
import { pageSettings } from "./pages.ts";

const country = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z]{2}$/, "must be a country's two letters in ISO 3166, such as US")
  .refine((code) => code !== "UK", "must be written GB");

/** What shapes a player's game or page, apart from the currencies. A platform can give each for its own players. */
export const playSettings = (games: Games) => ({
  ...(Object.assign({}, ...games.all.map(({ settings }) => settings.shape)) as SettingFields),
  games: z.array(z.enum(games.ids)).min(1).optional().describe("The games that take bets. Left out, all"),
  abandonSeconds: upToAYear.default(86_400).describe("How long a round waits for its only player"),
  sessionSeconds: upToAYear.int().default(43_200).describe("How long a player's token lasts"),
  inactivitySeconds: upToAYear.optional().describe("Ends a session that has sent no command for so long"),
  minRoundSeconds: z
    .number()
    .min(0)
    .max(MAX_CLOCK_SECONDS)
    .default(0)
    .describe("The least time between a player's rounds"),
  singleCurrency: z.boolean().default(false).describe("Keeps each player to their first real currency"),
  allowUnusualReturn: z.boolean().default(false).describe("Allows a pay table that returns under 75% or over 100%"),
  realMoneyAdvice: z.boolean().default(false).describe("Gives hints in real-money rounds too, and records them"),
  blockedCountries: z
    .array(country)
    .max(250)
    .optional()
    .describe("Codes of ISO 3166 from which a casino's launch is refused"),
  ...pageSettings,
});

export type PlaySettings = z.output<z.ZodObject<ReturnType<typeof playSettings>>>;
