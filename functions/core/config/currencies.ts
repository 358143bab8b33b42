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
} from "../../../domain/money.ts";

/** Platforms count in 1/100,000 of the main unit. */
const MAX_DECIMALS = 5;
/** ISO 4217's code for no currency, by which a platform asks for demo play. */
const NO_CURRENCY = "XXX";

export const significantSize = z.int().positive().max(MAX_AMOUNT);

const termsOf = (games: Games) =>
  z.strictObject({
    decimals: z.int().min(0).max(MAX_DECIMALS).optional(),
    ...(Object.assign({}, ...games.all.map(({ stakes }) => stakes?.shape)) as StakeFields),
    /** Left out, each of these is the config's own. */
    significantWin: significantSize.optional(),
    significantTransfer: significantSize.optional(),
    significantWager: significantSize.optional(),
  });
export type CurrencyTerms = z.output<ReturnType<typeof termsOf>> & { decimals: number };

/** What is wrong with a currency's entry, by field. Each `min…` stake is held against its `max…`. */
function faultsOf(code: string, given: Record<string, unknown>, fixed: number | undefined): [string[], string][] {
  if (code === NO_CURRENCY || code in Object.prototype) return [[[], "cannot be a currency's code"]];
  if (code !== code.toUpperCase() && isoCurrency(code)) return [[[], `must be written ${code.toUpperCase()}`]];
  if (fixed === undefined && given.decimals === undefined)
    return [[["decimals"], `must be given, from 0 to ${MAX_DECIMALS}, since ISO 4217 has no ${code}`]];
  if (fixed !== undefined && (given.decimals ?? fixed) !== fixed)
    return [[["decimals"], `must be ${fixed} for ${code}, or left out`]];
  return Object.keys(given).flatMap((least): [string[], string][] => {
    const most = least.replace(/^min/, "max");
    return Number(given[least]) > Number(given[most]) ? [[[least], `must not be over ${most}`]] : [];
  });
}

export function currenciesConfig(games: Games) {
  const terms = termsOf(games);
  return z
    .record(currencySchema, terms)
    .prefault({})
    .transform((listed, context) => {
      const all: Record<Currency, CurrencyTerms> = {};
      for (const code of new Set([...CURRENCIES, ...Object.keys(listed)])) {
        const given = listed[code] ?? terms.parse({});
        const fixed = isStandard(code) ? STANDARD_DECIMALS : isoCurrency(code)?.digits;
        for (const [path, message] of faultsOf(code, given, fixed))
          context.addIssue({ code: "custom", path: [code, ...path], message });
        all[code] = { ...given, decimals: given.decimals ?? fixed ?? 0 };
      }
      return all;
    });
}
