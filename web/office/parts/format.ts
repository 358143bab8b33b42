import type { Currency, Protection } from "../../../client/index.ts";
import type * as Money from "../../../domain/money.ts";
import { ENGLISH } from "../../words/catalogue.ts";
import { duration } from "../../words/duration.ts";
import { type I18n, i18nOf } from "../../words/i18n.ts";

const byCurrency = new Map<Currency, I18n>();

/** A currency's decimals never change, so they are learnt once. The back office is in English. */
export function learnCurrencies(decimals: Readonly<Record<Currency, number>>): void {
  for (const [currency, count] of Object.entries(decimals)) byCurrency.set(currency, i18nOf(ENGLISH, currency, count));
}

/** A currency that was added after the page had loaded is shown in minor units, and says so. */
export function i18nIn(currency: Currency): I18n {
  return byCurrency.get(currency) ?? i18nOf(ENGLISH, `${currency} minor units`, 0);
}

export const money = (amount: number | null, currency: Currency): string =>
  amount === null ? NONE : i18nIn(currency).money(amount);
export const signed = (amount: number, currency: Currency): string => i18nIn(currency).net(amount);
export const { number: count, percent, say, optionsOf } = i18nOf(ENGLISH, "EUR");

export const lasting = (seconds: number): string => duration("en", Math.max(0, seconds));

/** `inPlay` and `in-play` as "in play". */
export const spaced = (name: string): string => name.replace(/[-_]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
export const titled = (name: string): string => spaced(name).replace(/^./, (first) => first.toUpperCase());

export const limitName = ({ kind, period }: Pick<Protection["limits"][number], "kind" | "period">): string =>
  `${say(`limitKind.${kind}`)} ${say(`limitPeriod.${period}`)}`;

export const NONE = "–";

// Copied, since importing the domain's values would bring its schema library into the page.
export const PLAY_MONEY: typeof Money.PLAY_MONEY = "FUN";
export const MAX_AMOUNT: typeof Money.MAX_AMOUNT = 10 ** 12;

/** Without the spaces and invisible marks that come along when an id is copied from a mail, a chat or a sheet. */
export const pasted = (text: string): string => text.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]+$/gu, "");

/** The items of a list as people type one. */
export const listIn = (text: string): string[] => text.split(/[\s\p{Cf},;]+/u).filter(Boolean);
