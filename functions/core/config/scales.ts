import type * as z from "zod";
import type { StakeFields } from "../../../domain/games/built-in.ts";
import { type Currency, MAX_STAKE } from "../../../domain/money.ts";

/**
 * Roughly how many of a currency's smallest units a euro cent buys. Any other currency has 1. A currency that is in use
 * keeps the scale that it began with, so this table may follow the exchange rates.
 */
const CODES_BY_SCALE: Readonly<Record<number, string>> = {
  2: "AUD BGN BAM CAD NZD",
  5: "AED BHD BRL GEL ILS JOD KWD MYR OMR PEN PLN QAR RON SAR",
  10: "BOB CLP CNY DKK GHS GTQ HKD KRW MAD MOP NOK SEK",
  20: "BWP CZK MDL MXN NAD TND XAF XOF ZAR ZMW",
  50: "DOP EGP PHP PYG THB TRY TWD UAH UGX UYU",
  100: "ALL BDT ETB INR KES KGS NPR RSD RUB",
  200: "VND",
  500: "AMD CRC HUF KZT LKR PKR",
  1000: "AOA ARS NGN",
  2000: "MMK TZS",
  5000: "COP KHR MNT",
  10000: "UZS",
  20000: "IDR LAK",
};

const SCALES = new Map(
  Object.entries(CODES_BY_SCALE).flatMap(([scale, codes]) => codes.split(" ").map((code) => [code, Number(scale)])),
);

export const usualScale = (currency: Currency): number => SCALES.get(currency) ?? 1;

export type Stakes = z.output<z.ZodObject<StakeFields>>;
type Amounts = Record<string, number | number[]>;

/** A currency's stakes: those that are `given`, and for the rest the `defaults` at its scale. */
export function stakesAt(scale: number, defaults: Stakes, given: object): Stakes {
  const scaled = (amount: number): number => Math.min(MAX_STAKE, Math.max(1, Math.round(amount * scale)));
  const stakes = Object.entries(defaults as Amounts).map(([name, usual]) => {
    const own = (given as Amounts)[name];
    if (own !== undefined) return [name, own];
    if (Array.isArray(usual)) return [name, [...new Set(usual.map(scaled))]];
    // Scaling must not lift a minimum over a maximum that was chosen by hand.
    const isOverMaximum = scaled(usual) > Number((given as Amounts)[name.replace(/^min/, "max")]);
    return [name, isOverMaximum ? usual : scaled(usual)];
  });
  return Object.fromEntries(stakes);
}
