// Every time is in the zone of the books, so that a report's day, a filter and a list all mean the same hours.

import { getISO } from "temporal-polyfill/fns/Calendar";
import * as PlainDateTime from "temporal-polyfill/fns/PlainDateTime";

/** Writes a time as `2026-03-29 21:04:05.120`, which is nearly how Swedish does. */
export function clockIn(timeZone: string): (iso: string) => string {
  const [digits, year] = ["2-digit", "numeric"] as const;
  const parts = { year, month: digits, day: digits, hour: digits, minute: digits, second: digits } as const;
  const { format } = new Intl.DateTimeFormat("sv", { ...parts, fractionalSecondDigits: 3, timeZone });
  return (iso) => format(new Date(iso)).replace(",", ".");
}

let books = { zone: "UTC", clock: clockIn("UTC") };

export function learnTimeZone(name: string): void {
  // Intl knows names, such as BST, that Temporal refuses.
  const zone = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  books = { zone, clock: clockIn(zone) };
}

export const dayAt = (iso: string): string => books.clock(iso).slice(0, 10);
export const dayAndTime = (iso: string): string => books.clock(iso).slice(0, 19);
export const exactTime = (iso: string): string => books.clock(iso).slice(11);
/** For a sentence, which may be copied away from the page that names the zone. */
export const zonedTime = (iso: string): string => `${dayAndTime(iso)} ${books.zone}`;

/**
 * The minute that a `datetime-local` field names, as the API takes it. Where the clocks repeat an hour, `which` picks
 * one. Text that is no time is passed on, for the server to refuse.
 */
export function minuteFor(local: string, which: "earlier" | "later"): string {
  try {
    const { epochMilliseconds } = PlainDateTime.toZonedDateTime(PlainDateTime.fromString(local, getISO), books.zone, {
      disambiguation: which,
    });
    return `${new Date(epochMilliseconds).toISOString().slice(0, 16)}Z`;
  } catch {
    return local;
  }
}
