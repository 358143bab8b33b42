import { code as isoCurrency } from "currency-codes";
import * as z from "zod";
import type { StakeFields } from "../../../domain/games/built-in.ts";
import type { Games } from "../../../domain/games/games.ts";
import {
  CURRENCIES,
  type Currency,
  currencySchema,
  isStandard,
  MAX_AMOUNT,
  STANDARD_DECIMALS,
  stakeSize,
} from "../../../domain/money.ts";
import { overridesOf } from "./overrides.ts";

/** Platforms count in 1/100,000 of the main unit. */
const MAX_DECIMALS = 5;
/** ISO 4217's code for no currency, by which a platform asks for demo play. */
const NO_CURRENCY = "XXX";

export const significantSize = z.int().positive().max(MAX_AMOUNT);

const stakesOf = (games: Games): StakeFields => Object.assign({}, ...games.all.map(({ stakes }) => stakes?.shape));

/** The stakes of a currency whose scale is 1, unless it has its own. */
export const defaultStakesConfig = (games: Games) => z.strictObject(stakesOf(games)).prefault({});

const termsOf = (games: Games) => ({
  decimals: z
    .int()
    .min(0)
    .max(MAX_DECIMALS)
    .exactOptional()
    .describe("Only for a code outside ISO 4217. It cannot change once used"),
  scale: z
    .number()
    .min(0.0001)
    .max(1_000_000)
    .exactOptional()
    .describe("What the default stakes and significant amounts are multiplied by"),
  ...overridesOf(stakesOf(games)),
  gameStakes: z
    .record(z.string(), z.strictObject({ min: stakeSize, max: stakeSize }))
    .exactOptional()
    .describe("The `min` and `max` opening stakes in packages' games, by id"),
  maxRoundStake: z
    .int()
    .positive()
    .max(MAX_AMOUNT)
    .exactOptional()
    .describe("The most that a round could come to stake"),
});

/** Left out, each of these is the config's own, at the currency's scale. */
const sizes = {
  significantWin: significantSize.exactOptional(),
  significantTransfer: significantSize.exactOptional(),
  significantWager: significantSize.exactOptional(),
};

/** The decimals that nobody can choose. */
export const fixedDecimals = (code: Currency): number | undefined =>
  isStandard(code) ? STANDARD_DECIMALS : isoCurrency(code)?.digits;

/** What is wrong with a currency's code or decimals, given those that it has already, if any. */
export function faultOf(code: string, given: number | undefined, known: number | undefined): Fault | undefined {
  if (code === NO_CURRENCY || code in Object.prototype) return [[], "cannot be a currency's code"];
  if (code !== code.toUpperCase() && isoCurrency(code)) return [[], `must be written ${code.toUpperCase()}`];
  if (known === undefined && given === undefined)
    return [["decimals"], `must be given, from 0 to ${MAX_DECIMALS}, since ISO 4217 has no ${code}`];
  const differs = known !== undefined && (given ?? known) !== known;
  return differs ? [["decimals"], `must be ${known} for ${code}, or left out`] : undefined;
}
type Fault = [path: string[], message: string];

/** Each has its decimals and what the config gives it. `settingsFor` fills in the rest. */
export function currenciesConfig(games: Games) {
  const terms = z.strictObject({ ...termsOf(games), ...sizes });
  return z
    .record(currencySchema, terms)
    .prefault({})
    .transform((listed, context) => {
      const all: Record<Currency, z.output<typeof terms> & { decimals: number }> = {};
      for (const code of new Set([...CURRENCIES, ...Object.keys(listed)])) {
        const given = listed[code] ?? {};
        const fault = faultOf(code, given.decimals, fixedDecimals(code));
        if (fault) context.addIssue({ code: "custom", path: [code, ...fault[0]], message: fault[1] });
        all[code] = { ...given, decimals: given.decimals ?? fixedDecimals(code) ?? 0 };
      }
      return all;
    });
}

/** A platform's. What is significant is the deployment's to say. */
export const platformCurrencies = (games: Games) => z.record(currencySchema, z.strictObject(termsOf(games)));
