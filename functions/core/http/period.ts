import * as z from "zod";
import { endOfDay, startOfDay } from "../../../domain/calendar.ts";
import { TOLERANCE_MS } from "../../../domain/clock.ts";
import { isRefusal, type Refusal, refuseField } from "../../../domain/refusal.ts";
import { END_OF_TIME, type Span } from "../../store/time-index.ts";
import type { Runtime } from "../runtime.ts";
import { day } from "./day.ts";

const TIME = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(?:[Zz]|([-+ ])(\d\d)(?::?(\d\d))?)$/;

/** The first and last millisecond of the minute or the second that a text names. With a fraction they are the same. */
function spanOf(text: string): { first: number; last: number } | null {
  const [, date, time = "", sign, hours, minutes = "00"] = TIME.exec(text) ?? [];
  // A "+" that was not percent-encoded arrives as a space.
  const first = Date.parse(`${date}T${time}${sign ? `${sign === "-" ? "-" : "+"}${hours}:${minutes}` : "Z"}`);
  if (!day.safeParse(date).success || Number.isNaN(first)) return null;
  return { first, last: first + (time.includes(".") ? 0 : time.length > "00:00".length ? 999 : 59_999) };
}

const moment = z
  .string()
  .refine(
    (text) => day.safeParse(text).success || spanOf(text) !== null,
    "must be a day, or a time with an offset, as 2026-03-29T21:00:00+02:00",
  );

export const periodFields = { from: moment.optional(), to: moment.optional() };

/** Both ends included. */
export interface Period {
  from: number | undefined;
  to: number | undefined;
}

export const BACKWARDS = refuseField("from", "must not be after `to`");

export function periodOf(
  query: { from?: string | undefined; to?: string | undefined },
  timeZone: string,
): Period | Refusal {
  const from = query.from === undefined ? undefined : (spanOf(query.from)?.first ?? startOfDay(query.from, timeZone));
  const to = query.to === undefined ? undefined : (spanOf(query.to)?.last ?? endOfDay(query.to, timeZone));
  return from !== undefined && to !== undefined && from > to ? BACKWARDS : { from, to };
}

/**
 * The times that a list of the latest things covers. What a wrong clock dated in the future would top it until that
 * day, so it is shown only to someone who names a period.
 */
export function recentSpan(runtime: Runtime, query: Parameters<typeof periodOf>[0]): Span | Refusal {
  const period = periodOf(query, runtime.config.reportTimeZone);
  if (isRefusal(period)) return period;
  const usualEnd = period.from === undefined ? runtime.now() + TOLERANCE_MS : END_OF_TIME - 1;
  return { from: Math.max(0, period.from ?? 0), to: period.to ?? usualEnd };
}
