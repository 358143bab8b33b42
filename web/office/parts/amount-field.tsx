import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Currency } from "../../../client/index.ts";
import { Field } from "../../page/field.tsx";
import { parseAmount } from "../../words/amount.ts";
import { Mistake } from "./explain.ts";
import { i18nIn, MAX_AMOUNT, money } from "./format.ts";

/** As it would be typed. 1.125 could be a thousand, and 01.125 cannot. */
function typedAmount(amount: number, currency: Currency): string {
  const { decimals } = i18nIn(currency);
  const text = (amount / 10 ** decimals).toFixed(amount % 10 ** decimals === 0 ? 0 : decimals);
  return parseAmount(text, decimals) === null ? `0${text}` : text;
}

/** Throws a `Mistake` that says how to type it. */
export function amountIn(text: string | undefined, currency: Currency, least = 1): number {
  const { decimals } = i18nIn(currency);
  const amount = parseAmount(text ?? "", decimals);
  if (amount === null && text && parseAmount(`0${text}`, decimals) !== null) {
    throw new Mistake(`“${text}” can be read in two ways. Type ${text.replace(/[.,]/, "")} or 0${text}.`);
  }
  if (amount === null) {
    const example = decimals === 0 ? "1250" : `1250.${"50".slice(0, decimals)}`;
    const fraction = decimals === 0 ? "no decimals" : `at most ${decimals} decimals`;
    throw new Mistake(
      `“${text ?? ""}” is not a clear amount of ${currency}. Type it like ${example}, with ${fraction}, no sign and no mark between thousands.`,
    );
  }
  if (amount < least || amount > MAX_AMOUNT) {
    throw new Mistake(`An amount must be from ${money(least, currency)} to ${money(MAX_AMOUNT, currency)}.`);
  }
  return amount;
}

interface Props {
  label?: string;
  name?: string;
  currency: Currency;
  initial?: number | undefined;
  optional?: boolean;
}

/** Shows how it reads what is typed, before any money moves. */
export function AmountField({ label = "Amount", name = "amount", currency, initial, optional }: Props): JSX.Element {
  const [text, setText] = useState(initial === undefined ? "" : typedAmount(initial, currency));
  const amount = parseAmount(text, i18nIn(currency).decimals);
  return (
    <Field label={`${label} (${currency})`}>
      {(id) => (
        <span class="amount-field">
          <input
            id={id}
            name={name}
            inputMode="decimal"
            autocomplete="off"
            required={!optional}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <span class="muted">{amount !== null && money(amount, currency)}</span>
        </span>
      )}
    </Field>
  );
}
