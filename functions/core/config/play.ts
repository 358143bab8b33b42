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
  /** Left out, every game is offered. */
  games: z.array(z.enum(games.ids)).min(1).optional(),
  abandonSeconds: upToAYear.default(86_400),
  sessionSeconds: upToAYear.int().default(43_200),
  /** Left out, a session lasts for `sessionSeconds` whatever the player does. */
  inactivitySeconds: upToAYear.optional(),
  minRoundSeconds: z.number().min(0).max(MAX_CLOCK_SECONDS).default(0),
  singleCurrency: z.boolean().default(false),
  allowUnusualReturn: z.boolean().default(false),
  realMoneyAdvice: z.boolean().default(false),
  blockedCountries: z.array(country).max(250).optional(),
  ...pageSettings,
});

export type PlaySettings = z.output<z.ZodObject<ReturnType<typeof playSettings>>>;
