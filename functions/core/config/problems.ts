import type * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import type { Currency } from "../../../domain/money.ts";
import { faultOfStakes } from "../../../domain/packaged/define.ts";
import { faultOf, fixedDecimals } from "./currencies.ts";
import { type CurrencyTerms, decimalsOf, type PlayerSettings, playerSettings, type TopLevel } from "./overlay.ts";
import { type Configurable, type PlatformSettings, platformConfig } from "./platforms.ts";

const USUAL_RETURN = { least: 0.75, most: 1 };

/** What is wrong with one setting. The path is empty where it is the whole. */
export interface Problem {
  path: string;
  message: string;
}

export function problemsOf({ issues }: z.ZodError): Problem[] {
  return issues.flatMap((issue) => {
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => ({ path: [...issue.path, key].join("."), message: "no such setting" }));
    const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
    return { path: issue.path.join("."), message };
  });
}

/** Whether a pay table's return, at any number of coins, is one that an operator has to ask for by name. */
export function unusualReturn(returns: readonly number[]): number | undefined {
  return returns.find((value) => value > USUAL_RETURN.most || value < USUAL_RETURN.least);
}

function checkPayTables(games: Games, settings: PlayerSettings): Problem[] {
  return games.all.flatMap(({ payTable }) => {
    const choices = payTable?.choices?.(settings);
    if (!payTable || !choices || choices.includes(String(settings[payTable.setting as keyof PlayerSettings])))
      return [];
    return { path: payTable.setting, message: `must be one of ${choices.join(", ")}` };
  });
}

function checkReturns(games: Games, settings: PlayerSettings): Problem[] {
  return (settings.allowUnusualReturn ? [] : games.all).flatMap(({ id, payTable, offers }) => {
    const odd = unusualReturn(payTable?.returns(settings) ?? offers?.(settings).map((offer) => offer.return) ?? []);
    if (odd === undefined) return [];
    const chosen = payTable ? settings[payTable.setting as keyof PlayerSettings] : id;
    const message = `${chosen} returns ${(100 * odd).toFixed(2)}%, outside 75% to 100%. Set allowUnusualReturn to offer it`;
    return { path: payTable?.setting ?? "gamePackages", message };
  });
}

/** Each `min…` stake is held against its `max…`. */
function checkTerms(code: Currency, terms: Record<string, unknown>): Problem[] {
  return Object.keys(terms).flatMap((least) => {
    const most = least.replace(/^min/, "max");
    const problem = { path: `currencies.${code}.${least}`, message: `must not be over ${most}` };
    return Number(terms[least]) > Number(terms[most]) ? problem : [];
  });
}

function checkGameStakes(games: Games, code: Currency, { gameStakes = {} }: CurrencyTerms): Problem[] {
  return Object.entries(gameStakes).flatMap(([id, stakes]) => {
    const game = games.all.find((each) => each.id === id && !each.payTable);
    const message = game
      ? game.definition && faultOfStakes(game.definition.rules, stakes)
      : "is no game of gamePackages";
    return message ? { path: `currencies.${code}.gameStakes.${id}`, message } : [];
  });
}

export const checkStakes = ({ currencies }: PlayerSettings): Problem[] =>
  Object.entries(currencies).flatMap(([code, terms]) => checkTerms(code, terms));

/** What is wrong with settings that are each right alone. */
export function checkPlay(games: Games, settings: PlayerSettings): Problem[] {
  const unknown = checkPayTables(games, settings);
  return unknown.length > 0
    ? unknown
    : [
        ...checkStakes(settings),
        ...Object.entries(settings.currencies).flatMap(([code, terms]) => checkGameStakes(games, code, terms)),
        ...checkReturns(games, settings),
      ];
}

/** Gives each of a platform's currencies its decimals, and checks the settings that its players would then have. */
export function fitPlatform(
  games: Games,
  top: TopLevel,
  given: PlatformSettings,
  decimals: Readonly<Record<Currency, number>>,
): PlatformSettings | Problem[] {
  const platform = structuredClone(given);
  for (const [code, terms] of Object.entries(platform.currencies ?? {})) {
    const known = fixedDecimals(code) ?? decimals[code];
    const fault = faultOf(code, terms.decimals, known);
    if (fault) return [{ path: ["currencies", code, ...fault[0]].join("."), message: fault[1] }];
    if (known !== undefined) terms.decimals = known;
  }
  const problems = checkPlay(games, playerSettings(top, platform));
  return problems.length > 0 ? problems : platform;
}

/**
 * A platform's settings, checked against the deployment's, or what is wrong with them. `decimals` has those of the
 * currencies that the deployment knows besides its config's.
 */
export function checkPlatform(
  system: Configurable,
  top: TopLevel,
  input: unknown,
  decimals: Readonly<Record<Currency, number>>,
): PlatformSettings | Problem[] {
  const { data, error } = platformConfig(system).safeParse(input);
  return error
    ? problemsOf(error)
    : fitPlatform(system.games, top, data, { ...decimals, ...decimalsOf(top.currencies) });
}
