import * as z from "zod";
import { addDays, type Day } from "../../calendar.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import type { LimitKind } from "./events.ts";
import { inSame, type LimitPeriod, PERIODS } from "./periods.ts";

type Sums = [day: number, week: number, month: number];

/**
 * What limits count, in the day, week and month of the last day on which anything counted. It runs whether or not a
 * limit is set, since a new limit counts what has already happened.
 */
export const usageSchema = onFirstUse(() => {
  const sums = z.tuple([z.int(), z.int(), z.int()]);
  const counted = z.strictObject({ day: z.iso.date(), deposit: sums, loss: sums, wager: sums });
  return counted.extend({
    /** What had been counted on a day that turned out not to have come yet. Should that clock have been right, it holds. */
    setAside: counted.optional(),
  });
});
export type Usage = Parsed<typeof usageSchema>;

export function usedIn(usage: Usage | undefined, kind: LimitKind, period: LimitPeriod, day: Day): number {
  if (!usage) return 0;
  if (inSame(period, usage.day, day)) return usage[kind][PERIODS.indexOf(period)] ?? 0;
  return Math.max(0, usedIn(usage.setAside, kind, period, day));
}

export type Counts = Partial<Record<LimitKind, number>>;

export function usageAfter(
  usage: Usage | undefined,
  counts: Counts | undefined,
  countsOn = usage?.day,
): Usage | undefined {
  if (!counts || countsOn === undefined) return usage;
  const day = usage && usage.day > countsOn ? usage.day : countsOn;
  const sum = (kind: LimitKind, period: LimitPeriod): number =>
    usedIn(usage, kind, period, day) + (inSame(period, countsOn, day) ? (counts[kind] ?? 0) : 0);
  const sums = (kind: LimitKind): Sums => [sum(kind, "day"), sum(kind, "week"), sum(kind, "month")];
  const setAside = usage?.setAside && addDays(usage.setAside.day, 31) > day ? { setAside: usage.setAside } : {};
  return { day, deposit: sums("deposit"), loss: sums("loss"), wager: sums("wager"), ...setAside };
}
