import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Currency } from "../../domain/money.ts";
import { ENGLISH, type Phrase, type Translation, textOf, textsIn } from "./catalogue.ts";

export interface I18n {
  language: string;
  /** Of the currency. */
  decimals: number;
  say(phrase: Phrase, values?: Record<string, string | number>): string;
  /** A group of phrases as the options of a menu: each one's name in the group, and its text. */
  optionsOf(group: "limitKind" | "limitPeriod"): [string, string][];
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
function localeOf(language: string): string {
  const regional = navigator.languages.find(
    (tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && `${tag}-`.startsWith(`${language}-`),
  );
  return regional ?? language;
}

/** `decimals` are the server's for that currency, which has the last word over the browser's. */
export function i18nOf(translation: Translation, currency: Currency, decimals = 2): I18n {
  const { language } = translation;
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
  return {
    language,
    say: (phrase, values = {}) =>
      textOf(translation, phrase).replace(/\{(\w+)\}/g, (mark, name: string) => String(values[name] ?? mark)),
    optionsOf: (group) => textsIn(translation, group),
    decimals,
    money: amounts("auto"),
    net: amounts("exceptZero"),
    chips: (minorUnits) => number(minorUnits / unit, minorUnits % unit === 0 ? 0 : decimals),
    number,
    percent: (fraction) => percent.format(fraction),
    time: (iso) => time.format(new Date(iso)),
  };
}

export const I18nContext = createContext<I18n>(i18nOf(ENGLISH, "FUN"));
export const useI18n = (): I18n => useContext(I18nContext);
