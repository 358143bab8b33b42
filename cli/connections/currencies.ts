import { amountText } from "../../domain/amount-text.ts";
import { STANDARD_DECIMALS } from "../../domain/money.ts";

export interface Currencies {
  money(amount: number, currency: string): string;
  /** The code as the server spells it, such as EUR for eur and mBTC for MBTC. */
  codeOf(typed: string): string;
}

export function currenciesOf(decimals: Readonly<Record<string, number>>): Currencies {
  const known = new Map(Object.entries(decimals));
  const spelt = (typed: string): string | undefined =>
    [...known.keys()].find((code) => code.toUpperCase() === typed.toUpperCase());
  return {
    // A damaged record, which `reconcile` must still report on, can name a currency that is not listed.
    money: (amount, currency) => amountText(amount, known.get(currency) ?? STANDARD_DECIMALS),
    codeOf: (typed) => (known.has(typed) ? typed : (spelt(typed) ?? typed.toUpperCase())),
  };
}
