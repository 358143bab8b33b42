import * as z from "zod";
import { SHUFFLE_ALGORITHM } from "../../../domain/fairness/shuffle.ts";
import type { CatalogueEntries, ClockName } from "../../../domain/games/built-in.ts";
import type { Games } from "../../../domain/games/games.ts";
import { isEnabled } from "../../../domain/games/switches.ts";
import { currencySchema } from "../../../domain/money.ts";
import { pageSettings } from "../../core/config/pages.ts";
import { knownDecimals } from "../../core/currencies.ts";
import { type Route, route } from "../../core/http/route.ts";
import { gamesFor, settingsFor } from "../../core/settings.ts";
import { recentSwitches } from "./switches.ts";

function entriesOf(games: Games): z.ZodType<CatalogueEntries> {
  const entries = games.all.map(({ id, catalogue }) =>
    z.object({ game: z.literal(id), enabled: z.boolean(), ...catalogue.schema.shape }),
  );
  return z.tuple(entries as unknown as [z.ZodType]) as z.ZodType as z.ZodType<CatalogueEntries>;
}

type Clocks = Record<"abandonSeconds" | ClockName | "minRoundSeconds", z.ZodNumber>;

function clocksOf(games: Games): z.ZodObject<Clocks> {
  const names = ["abandonSeconds", ...games.all.flatMap(({ catalogue }) => catalogue.clocks), "minRoundSeconds"];
  return z.object(Object.fromEntries(names.map((name) => [name, z.number()])) as Clocks);
}

const catalogueOf = (games: Games) =>
  z.object({
    games: entriesOf(games),
    currencies: z.array(currencySchema).meta({ description: "Those that take bets" }),
    decimals: z
      .record(z.string(), z.int())
      .meta({ description: "Of each currency, also one that no longer takes bets" }),
    singleCurrency: z.boolean(),
    brand: pageSettings.brand.unwrap(),
    frameOrigins: z.array(z.string()),
    shuffle: z.string(),
    clocks: clocksOf(games),
    guests: z.boolean(),
    realMoneyAdvice: z.boolean(),
  });
export type Catalogue = z.infer<ReturnType<typeof catalogueOf>>;

export function catalogueRoutes(games: Games): Route[] {
  const catalogue = catalogueOf(games);
  return [
    route({
      method: "GET",
      path: "/v1/games",
      summary: "Rule sets, limits, pay tables and exact returns, and whether each game is enabled",
      topic: "Getting started",
      names: { answer: "Catalogue" },
      glossary: () => ({ names: { CatalogueBrand: "Brand", CatalogueGame: "Game" } }),
      access: "public",
      // Not strict, since a GET may carry a cache buster.
      query: z.object({ currency: currencySchema.default("EUR").meta({ description: "Whose stakes to show" }) }),
      answer: catalogue,
      async handle({ query }, runtime): Promise<Catalogue> {
        const settings = settingsFor(runtime, undefined);
        const [switches, decimals] = await Promise.all([recentSwitches(runtime), knownDecimals(runtime)]);
        const entries = gamesFor(runtime, undefined).map(({ id, catalogue }) => ({
          game: id,
          enabled: isEnabled(switches, id),
          ...catalogue.describe(settings, query.currency),
        }));
        const derived = {
          games: entries,
          decimals,
          currencies: Object.keys(settings.currencies),
          shuffle: SHUFFLE_ALGORITHM,
        };
        // Parsing keeps what the schema lists, and nothing else of the config or of the games' figures.
        return catalogue.parse({ ...settings, guests: runtime.config.guests ?? false, ...derived, clocks: settings });
      },
    }),
  ];
}
