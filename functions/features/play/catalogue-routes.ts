import * as z from "zod";
import { SHUFFLE_ALGORITHM } from "../../../domain/fairness/shuffle.ts";
import type { CatalogueEntries, ClockName } from "../../../domain/games/built-in.ts";
import type { Games } from "../../../domain/games/games.ts";
import { isEnabled } from "../../../domain/games/switches.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { pageSettings } from "../../core/config/pages.ts";
import { knownDecimals, prepareStakes } from "../../core/currencies.ts";
import { type Route, route } from "../../core/http/route.ts";
import { readSession, type Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { gamesFor, type PlayerSettings, settingsFor } from "../../core/settings.ts";
import { recentSwitches } from "./switches.ts";

const freeRounds = z.literal(true).optional().meta({ description: "Free rounds of it can be granted" });

function entriesOf(games: Games): z.ZodType<CatalogueEntries> {
  const entries = games.all.map(({ id, catalogue }) =>
    z.object({ game: z.literal(id), enabled: z.boolean(), freeRounds, ...catalogue.schema.shape }),
  );
  return z.array(
    z.discriminatedUnion("game", entries as unknown as [z.ZodObject]),
  ) as z.ZodType as z.ZodType<CatalogueEntries>;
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
    maxRoundStake: z.int().nullable().meta({ description: "The most that a round could come to stake" }),
    platform: z.string().nullable().meta({ description: "Whose settings these are" }),
    singleCurrency: z.boolean(),
    brand: pageSettings.brand.unwrap(),
    frameOrigins: z.array(z.string()),
    shuffle: z.string(),
    clocks: clocksOf(games),
    realityCheckMinutes: z.int().nullable().meta({ description: "The longest between two reminders" }),
    showSessionTime: z.boolean(),
    showNetResult: z.boolean(),
    guests: z.boolean(),
    realMoneyAdvice: z.boolean(),
  });
export type Catalogue = z.infer<ReturnType<typeof catalogueOf>>;

/** A page whose session has ended still needs its brand, and the sites that it must tell. */
const GRACE_SECONDS = 366 * 86_400;

/** Any other token counts as none, since the route is open to all. */
async function sessionOf(runtime: Runtime, token: string | undefined): Promise<Session | undefined> {
  const session = token && (await readSession(await runtime.sessionKeys(), token, runtime.now(), GRACE_SECONDS));
  return session && !isRefusal(session) ? session : undefined;
}

function clocksFor(games: Games, settings: PlayerSettings, shared: PlayerSettings): object {
  const names = games.all.flatMap(({ catalogue }) => catalogue.sharedClocks ?? []) as ClockName[];
  return { ...settings, ...Object.fromEntries(names.map((name) => [name, shared[name]])) };
}

export function catalogueRoutes(games: Games): Route[] {
  const catalogue = catalogueOf(games);
  return [
    route({
      method: "GET",
      path: "/v1/games",
      summary:
        "Rule sets, limits, pay tables and exact returns, and whether each game is enabled. With a player's token, that player's own",
      topic: "Getting started",
      names: { answer: "Catalogue" },
      glossary: () => ({ names: { CatalogueBrand: "Brand", CatalogueGame: "Game" } }),
      access: "public",
      // Not strict, since a GET may carry a cache buster.
      query: z.object({
        currency: currencySchema
          .optional()
          .meta({ description: "Whose stakes to show. Left out, the token's, or else EUR" }),
      }),
      answer: catalogue,
      async handle({ query, token }, runtime): Promise<Catalogue> {
        const [switches, decimals, session] = await Promise.all([
          recentSwitches(runtime),
          knownDecimals(runtime),
          sessionOf(runtime, token),
        ]);
        const currency = query.currency ?? session?.currency ?? "EUR";
        await prepareStakes(runtime, currency);
        const [settings, shared] = [settingsFor(runtime, session?.platform), settingsFor(runtime, undefined)];
        const { realityCheckMinutes = null } = settings;
        // Parsing keeps what the schema lists, and nothing else of the config or of the games' figures.
        return catalogue.parse({
          showSessionTime: realityCheckMinutes !== null,
          showNetResult: realityCheckMinutes !== null,
          ...settings,
          games: gamesFor(runtime, session?.platform).map(({ id, catalogue, freeRounds }) => ({
            game: id,
            ...(freeRounds && { freeRounds: true }),
            enabled: isEnabled(switches, id),
            ...catalogue.describe(settings, currency, shared),
          })),
          currencies: Object.keys(settings.currencies),
          decimals,
          maxRoundStake: settings.currencies[currency]?.maxRoundStake ?? null,
          platform: session?.platform ?? null,
          shuffle: SHUFFLE_ALGORITHM,
          clocks: clocksFor(games, settings, shared),
          realityCheckMinutes,
          guests: runtime.config.guests ?? false,
        });
      },
    }),
  ];
}
