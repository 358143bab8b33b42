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

/** Once they are loaded, the absolute paths of their files. */
export const gamePackagesSchema = z.array(z.string().trim().min(1)).max(20).optional();

export const settingsOf = ({ games, protocols }: Configurable) =>
  z.strictObject({
    operator: shownName(200).default("Croupier").describe("Your name, on reports and exports"),
    gamePackages: gamePackagesSchema.describe("Up to 20 games' packages, by name or by path from this file"),
    ...playSettings(games),
    guests: z.boolean().optional().describe("Whether anyone may play with play money. Left out, only locally"),
    allowedOrigins: z.array(origin).default([]).describe("Other sites whose pages may call the API"),
    publicUrl: publicUrl.optional().describe("The address at which a proxy serves `croupier serve`"),
    currencies: currenciesConfig(games).describe("Further currencies, and each one's stakes"),
    defaultStakes: defaultStakesConfig(games).describe("The stakes at a scale of 1"),
    platforms: z
      .record(shortName, platformConfig({ games, protocols }))
      .default({})
      .describe("Casinos that keep their players' money, by name"),
    retiredPlatforms: z.array(shortName).default([]).describe("The names of those that have left"),
    ...logSettings,
    reportTimeZone: z
      .string()
      .refine(isTimeZone, NOT_A_TIME_ZONE)
      .default("UTC")
      .describe("The IANA zone in which reports' days and limits' periods begin"),
    finalAfterSeconds: z.int().min(60).max(86_400).default(300).describe("How long after its end a day is final"),
    ...recordsSettings,
    rolesClaim: z
      .string()
      .min(1)
      .default("cognito:groups")
      .describe("The claim that lists staff's roles. Dots lead into nested ones"),
    aws: awsConfig.prefault({}).describe("What only the stack uses"),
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
