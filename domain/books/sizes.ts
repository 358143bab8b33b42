import { type Currency, MAX_AMOUNT } from "../money.ts";

export const SIZE_NAMES = ["significantWin", "significantTransfer", "significantWager"] as const;
export const DEFAULT_SIZE = 1_000_000;

/** From what amount on a win, a transfer or a wager is a significant event, in minor units. */
export type Sizes = Record<(typeof SIZE_NAMES)[number], number>;
type OwnSizes = { [Name in keyof Sizes]?: number | undefined };

/** The sizes for all currencies, and those that some have of their own. A config is one of these. */
export interface Thresholds extends Sizes {
  currencies?: Readonly<Record<Currency, OwnSizes>>;
}

export function sizesFor(thresholds: Thresholds, currency: Currency): Sizes {
  const own = thresholds.currencies?.[currency];
  return {
    significantWin: own?.significantWin ?? thresholds.significantWin,
    significantTransfer: own?.significantTransfer ?? thresholds.significantTransfer,
    significantWager: own?.significantWager ?? thresholds.significantWager,
  };
}

export function sizesAt(scale: number, sizes: Sizes): Sizes {
  const scaled = SIZE_NAMES.map((name) => [name, Math.min(MAX_AMOUNT, Math.ceil(sizes[name] * scale))]);
  return Object.fromEntries(scaled);
}

/** The sizes alone, without the settings around them. */
export function thresholdsOf({
  significantWin,
  significantTransfer,
  significantWager,
  ...rest
}: Thresholds): Thresholds {
  const own = Object.entries(rest.currencies ?? {}).flatMap(([currency, terms]) => {
    const given = SIZE_NAMES.flatMap((name) => (terms[name] === undefined ? [] : [[name, terms[name]]]));
    return given.length > 0 ? [[currency, Object.fromEntries(given)]] : [];
  });
  const sizes = { significantWin, significantTransfer, significantWager };
  return own.length > 0 ? { ...sizes, currencies: Object.fromEntries(own) } : sizes;
}
