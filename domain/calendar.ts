import * as PlainDate from "temporal-polyfill/fns/PlainDate";

/** A calendar day, as `2026-03-29`. */
export type Day = string;

/** As `2026-03`. */
export type Month = string;

export const monthOf = (day: Day): Month => day.slice(0, 7);

export const DAY_MS = 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  formats.set(timeZone, format);
  return format;
}

// The default zone goes without Intl, whose first use costs a cold start several milliseconds.
export function dayOf(at: number, timeZone: string): Day {
  if (timeZone === "UTC") return new Date(at).toISOString().slice(0, 10);
  const parts = formatIn(timeZone).formatToParts(at);
  return ["year", "month", "day"].map((name) => parts.find(({ type }) => type === name)?.value).join("-");
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The day's first moment, which is not midnight where the clocks skip that, and the first where they repeat it. */
export function startOfDay(day: Day, timeZone: string): number {
  const date = new Date(day);
  if (timeZone === "UTC") return date.getTime();
  // Books of release 0.1.0 can be kept under a name such as BST, which Intl knows and Temporal refuses.
  const zone = formatIn(timeZone).resolvedOptions().timeZone;
  const plain = PlainDate.create(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate());
  return PlainDate.toZonedDateTime(plain, zone).epochMilliseconds;
}

/** The day's last millisecond. Where clocks change, a day is not 24 hours long. */
export function endOfDay(day: Day, timeZone: string): number {
  return startOfDay(addDays(day, 1), timeZone) - 1;
}
