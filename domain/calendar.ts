import { TZDate } from "@date-fns/tz/date";

/** A calendar day, as `2026-03-29`. */
export type Day = string;

const DAY_MS = 86_400_000;

// The default zone goes without Intl, whose first use costs a cold start several milliseconds.
export function dayOf(at: number, timeZone: string): Day {
  if (timeZone === "UTC") return new Date(at).toISOString().slice(0, 10);
  const local = new TZDate(at, timeZone);
  return new Date(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate())).toISOString().slice(0, 10);
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function startOfDay(day: Day, timeZone: string): number {
  const date = new Date(day);
  if (timeZone === "UTC") return date.getTime();
  return new TZDate(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate(), timeZone).getTime();
}

/** The day's last millisecond. Where clocks change, a day is not 24 hours long. */
export function endOfDay(day: Day, timeZone: string): number {
  return startOfDay(addDays(day, 1), timeZone) - 1;
}
