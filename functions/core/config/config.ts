import * as z from "zod";
import type { SettingFields } from "../../../domain/games/built-in.ts";
import type { Games } from "../../../domain/games/games.ts";
import { MAX_CLOCK_SECONDS, upToAYear } from "../../../domain/round.ts";
import { origin, shortName } from "./addresses.ts";
import { awsConfig } from "./aws.ts";
import { currenciesConfig } from "./currencies.ts";
import { logSettings } from "./log.ts";
import { pageSettings, shownName } from "./pages.ts";
import { platformsConfig } from "./platforms.ts";
import { recordsSettings } from "./records.ts";
import { isTimeZone, NOT_A_TIME_ZONE } from "./time-zone.ts";

const USUAL_RETURN = { least: 0.75, most: 1 };

/** What decides which settings there are. */
export interface Configurable {
  games: Games;
  /** The names of the protocols that a casino's wallet may speak. */
  protocols: readonly string[];
}

const settingsOf = ({ games, protocols }: Configurable) =>
  z.strictObject({
    operator: shownName(200).default("Croupier"),
    ...(Object.assign({}, ...games.all.map(({ settings }) => settings.shape)) as SettingFields),
    abandonSeconds: upToAYear.default(86_400),
    sessionSeconds: upToAYear.int().default(43_200),
    /** Left out, it is on under `croupier serve` and off on AWS. */
    guests: z.boolean().optional(),
    allowedOrigins: z.array(origin).default([]),
    currencies: currenciesConfig(games),
    singleCurrency: z.boolean().default(false),
    platforms: platformsConfig(protocols),
    retiredPlatforms: z.array(shortName).default([]),
    ...pageSettings,
    ...logSettings,
    allowUnusualReturn: z.boolean().default(false),
    realMoneyAdvice: z.boolean().default(false),
    minRoundSeconds: z.number().min(0).max(MAX_CLOCK_SECONDS).default(0),
    reportTimeZone: z.string().refine(isTimeZone, NOT_A_TIME_ZONE).default("UTC"),
    finalAfterSeconds: z.int().min(60).max(86_400).default(300),
    ...recordsSettings,
    /** The claim of a staff token that lists its roles. Dots lead into nested ones. */
    rolesClaim: z.string().min(1).default("cognito:groups"),
    aws: awsConfig.prefault({}),
  });

export type Config = z.infer<ReturnType<typeof settingsOf>>;
/** What the functions are told of the config. */
export type Settings = Omit<Config, "aws">;
export type ConfigInput = z.input<ReturnType<typeof settingsOf>>;

export class BadConfig extends Error {
  override name = "BadConfig";
}

/** Whether a pay table's return, at any number of coins, is one that an operator has to ask for by name. */
export function unusualReturn(returns: readonly number[]): number | undefined {
  return returns.find((value) => value > USUAL_RETURN.most || value < USUAL_RETURN.least);
}

function problemsOf(issue: z.core.$ZodIssue): string[] {
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => `${[...issue.path, key].join(".")}: no such setting`);
  const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
  return [`${issue.path.join(".") || "the config"}: ${message}`];
}

export function checkedConfig(system: Configurable, input: unknown): Config {
  const parsed = settingsOf(system).safeParse(input);
  if (!parsed.success) throw new BadConfig(parsed.error.issues.flatMap(problemsOf).join("; "));
  const both = parsed.data.retiredPlatforms.find((name) => Object.hasOwn(parsed.data.platforms, name));
  if (both) throw new BadConfig(`retiredPlatforms: ${both} is also in platforms. Take it out of one of them`);
  for (const { payTable } of parsed.data.allowUnusualReturn ? [] : system.games.all) {
    const odd = unusualReturn(payTable.returns(parsed.data));
    if (odd === undefined) continue;
    const chosen = `${payTable.setting}: ${parsed.data[payTable.setting as keyof Config]}`;
    throw new BadConfig(
      `${chosen} returns ${(100 * odd).toFixed(2)}%, outside 75% to 100%. Set allowUnusualReturn to offer it`,
    );
  }
  return parsed.data;
}
