import * as z from "zod";
import { SHUFFLE_ALGORITHM } from "../../../domain/fairness/shuffle.ts";
import { GAMES, type Registry } from "../../../domain/games/all.ts";
import { REGISTRY } from "../../../domain/games/built-in.ts";
import { isEnabled } from "../../../domain/games/switches.ts";
import { currencySchema } from "../../../domain/money.ts";
import { pageSettings } from "../../core/config/pages.ts";
import { knownDecimals } from "../../core/currencies.ts";
import { type Route, route } from "../../core/http/route.ts";
import { recentSwitches } from "./switches.ts";

type Entry<Game> = Game extends Registry[number]
  ? { game: Game["id"]; enabled: boolean } & z.infer<Game["catalogue"]["schema"]>
  : never;
type Entries<Games> = { -readonly [Place in keyof Games]: Entry<Games[Place]> };

const entries = GAMES.map(({ id, catalogue }) =>
  z.object({ game: z.literal(id), enabled: z.boolean(), ...catalogue.schema.shape }),
);
const CLOCKS = [
  "abandonSeconds",
  ...REGISTRY.flatMap(({ catalogue }) => [...catalogue.clocks]),
  "minRoundSeconds",
] as const;

const catalogue = z.object({
  games: z.tuple(entries as unknown as [z.ZodType]) as unknown as z.ZodType<Entries<Registry>>,
  currencies: z.array(currencySchema).meta({ description: "Those that take bets" }),
  decimals: z.record(z.string(), z.int()).meta({ description: "Of each currency, also one that no longer takes bets" }),
  singleCurrency: z.boolean(),
  brand: pageSettings.brand.unwrap(),
  frameOrigins: z.array(z.string()),
  shuffle: z.string(),
  clocks: z.object(
    Object.fromEntries(CLOCKS.map((name) => [name, z.number()])) as Record<(typeof CLOCKS)[number], z.ZodNumber>,
  ),
  guests: z.boolean(),
  realMoneyAdvice: z.boolean(),
});
export type Catalogue = z.infer<typeof catalogue>;

export const catalogueRoutes: readonly Route[] = [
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
      const { config } = runtime;
      const [switches, decimals] = await Promise.all([recentSwitches(runtime), knownDecimals(runtime)]);
      const games = GAMES.map(({ id, catalogue }) => ({
        game: id,
        enabled: isEnabled(switches, id),
        ...catalogue.describe(config, query.currency),
      }));
      const derived = { games, decimals, currencies: Object.keys(config.currencies), shuffle: SHUFFLE_ALGORITHM };
      // Parsing keeps what the schema lists, and nothing else of the config or of the games' figures.
      return catalogue.parse({ ...config, guests: config.guests ?? false, ...derived, clocks: config });
    },
  }),
];
