import * as z from "zod";
import { origin, publicUrl, shortName } from "./addresses.ts";
import { awsConfig } from "./aws.ts";
import { currenciesConfig, defaultStakesConfig } from "./currencies.ts";
import { logSettings } from "./log.ts";
import { decimalsOf, playerSettings } from "./overlay.ts";
import { shownName } from "./pages.ts";
import { type Configurable, platformConfig } from "./platforms.ts";
import { playSettings } from "./play.ts";
import { checkPlay, fitPlatform, type Problem, problemsOf } from "./problems.ts";
import { recordsSettings } from "./records.ts";
import { isTimeZone, NOT_A_TIME_ZONE } from "./time-zone.ts";

export type { Configurable };

export const gamePackagesSchema = z.array(z.string().trim().min(1)).max(20).optional();

const settingsOf = ({ games, protocols }: Configurable) =>
  z.strictObject({
    operator: shownName(200).default("Croupier"),
    /** Packages' names, or paths from the config's folder. Once they are loaded, the absolute paths of their files. */
    gamePackages: gamePackagesSchema,
    ...playSettings(games),
    /** Left out, it is on under `croupier serve` and off on AWS. */
    guests: z.boolean().optional(),
    allowedOrigins: z.array(origin).default([]),
    /** Only `croupier serve` reads it. */
    publicUrl: publicUrl.optional(),
    currencies: currenciesConfig(games),
    defaultStakes: defaultStakesConfig(games),
    platforms: z.record(shortName, platformConfig({ games, protocols })).default({}),
    retiredPlatforms: z.array(shortName).default([]),
    ...logSettings,
    reportTimeZone: z.string().refine(isTimeZone, NOT_A_TIME_ZONE).default("UTC"),
    finalAfterSeconds: z.int().min(60).max(86_400).default(300),
    ...recordsSettings,
    /** The claim of a staff token that lists its roles. Dots lead into nested ones. */
    rolesClaim: z.string().min(1).default("cognito:groups"),
    aws: awsConfig.prefault({}),
  });

export type Config = z.infer<ReturnType<typeof settingsOf>>;
/** What the functions are told of the config. */
export type Settings = Omit<Config, "aws" | "gamePackages">;
export type ConfigInput = z.input<ReturnType<typeof settingsOf>>;

export class BadConfig extends Error {
  override name = "BadConfig";
}

function refuse(problems: Problem[]): never {
  throw new BadConfig(problems.map(({ path, message }) => `${path || "the config"}: ${message}`).join("; "));
}

export function checkedConfig(system: Configurable, input: unknown): Config {
  const { data: config, error } = settingsOf(system).safeParse(input);
  if (error) return refuse(problemsOf(error));
  const both = config.retiredPlatforms.find((name) => Object.hasOwn(config.platforms, name));
  if (both) throw new BadConfig(`retiredPlatforms: ${both} is also in platforms. Take it out of one of them`);
  const problems = checkPlay(system.games, playerSettings(config, undefined));
  if (problems.length > 0) refuse(problems);
  const decimals = decimalsOf(config.currencies);
  for (const [name, given] of Object.entries(config.platforms)) {
    const platform = fitPlatform(system.games, config, given, decimals);
    if (Array.isArray(platform)) refuse(platform.map((each) => ({ ...each, path: `platforms.${name}.${each.path}` })));
    config.platforms[name] = platform;
    Object.assign(decimals, decimalsOf(platform.currencies));
  }
  return config;
}
