import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Currency } from "../../domain/money.ts";

export const LANGUAGES = ["en", "de", "it", "es"] as const;
export type Language = (typeof LANGUAGES)[number];
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", de: "Deutsch", it: "Italiano", es: "Español" };

/** One text in every language, so that a missing translation does not compile. `{name}` marks a value. */
export type Phrase = readonly [en: string, de: string, it: string, es: string];
export type Phrases<Key extends string = string> = Record<Key, Phrase>;

export interface I18n {
  language: Language;
  /** Of the currency. */
  decimals: number;
  say(phrase: Phrase, values?: Record<string, string | number>): string;
  money(minorUnits: number): string;
  /** Money with its sign, for a result. */
  net(minorUnits: number): string;
  /** Money as a chip shows it: no currency, and no decimals when it is whole. */
  chips(minorUnits: number): string;
  number(value: number, digits?: number): string;
  percent(fraction: number): string;
  time(iso: string): string;
}

/** The browser's own region decides how figures look, as long as it speaks the chosen language. */
function localeOf(language: Language): string {
  const regional = navigator.languages.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && tag.startsWith(language));
  return regional ?? language;
}

/** `decimals` are the server's for that currency, which has the last word over the browser's. */
export function speechOf(language: Language, currency: Currency, decimals = 2): I18n {
  const locale = localeOf(language);
  const unit = 10 ** decimals;
  const amounts = (signDisplay: "auto" | "exceptZero"): ((minorUnits: number) => string) => {
    // Intl takes only codes of three letters. Any other, such as mBTC, follows the figure.
    const known = /^[A-Z]{3}$/.test(currency);
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay };
    const { format } = new Intl.NumberFormat(locale, known ? { ...digits, style: "currency", currency } : digits);
    return (minorUnits) => format(minorUnits / unit) + (known ? "" : `\u00a0${currency}`);
  };
  const percent = new Intl.NumberFormat(locale, { style: "percent", minimumFractionDigits: 2 });
  const time = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium" });
  const number = (value: number, digits = 0): string =>
    value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const place = LANGUAGES.indexOf(language);
  return {
    language,
    say: (phrase, values = {}) =>
      (phrase[place] ?? phrase[0]).replace(/\{(\w+)\}/g, (mark, name: string) => String(values[name] ?? mark)),
    decimals,
    money: amounts("auto"),
    net: amounts("exceptZero"),
    chips: (minorUnits) => number(minorUnits / unit, minorUnits % unit === 0 ? 0 : decimals),
    number,
    percent: (fraction) => percent.format(fraction),
    time: (iso) => time.format(new Date(iso)),
  };
}

export const SpeechContext = createContext<I18n>(speechOf("en", "FUN"));
export const useI18n = (): I18n => useContext(SpeechContext);
