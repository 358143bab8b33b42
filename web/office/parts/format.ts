import type { Currency, GameId } from "../../../client/index.ts";
import { GAMES } from "../../games/registry.ts";
import { duration } from "../../words/duration.ts";
import { type I18n, speechOf } from "../../words/speech.ts";

const speeches = new Map<Currency, I18n>();

/** A currency's decimals never change, so they are learnt once. The back office is in English. */
export function learnCurrencies(decimals: Readonly<Record<Currency, number>>): void {
  for (const [currency, count] of Object.entries(decimals)) speeches.set(currency, speechOf("en", currency, count));
}

/** A currency that was added after the page had loaded is shown in minor units, and says so. */
export function speechIn(currency: Currency): I18n {
  return speeches.get(currency) ?? speechOf("en", `${currency} minor units`, 0);
}

export const money = (amount: number | null, currency: Currency): string =>
  amount === null ? NONE : speechIn(currency).money(amount);
export const signed = (amount: number, currency: Currency): string => speechIn(currency).net(amount);
export const { number: count, percent } = speechOf("en", "EUR");

/** In UTC, as the command line and the exports give it, so that staff in two countries mean the same moment. */
export const utc = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 19)}`;
export const lasting = (seconds: number): string => duration("en", Math.max(0, seconds));

/** `inPlay` and `in-play` as "in play". */
export const spaced = (name: string): string => name.replace(/[-_]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
export const titled = (name: string): string => spaced(name).replace(/^./, (first) => first.toUpperCase());

export const gameName = (id: string): string => GAMES[id as GameId]?.name ?? id;
export const NONE = "–";
