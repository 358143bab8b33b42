import * as z from "zod";
import type { Day } from "../calendar.ts";
import { type Currency, currencySchema } from "../money.ts";
import { isoTime } from "../round.ts";
import { REPORT_PERIODS, type ReportPeriod } from "./period-names.ts";
import type { Sums, Totals } from "./totals.ts";

/** The books of a period. */
export interface Books {
  from: Day;
  to: Day;
  timeZone: string;
  final: boolean;
  opening: Sums;
  /** The days on which anything was booked, in order. */
  days: { day: Day; totals: Totals }[];
}

/** Whose report it is, of which money, and when it was asked for. */
export interface ReportTerms {
  operator: string;
  at: number;
  period: ReportPeriod | null;
  currency: Currency;
  decimals: number;
  platform: string | null;
}

export const headingView = z.object({
  operator: z.string(),
  title: z.string(),
  createdAt: z.iso.datetime(),
  period: z.enum(REPORT_PERIODS).nullable(),
  from: z.iso.date(),
  to: z.iso.date(),
  timeZone: z.string(),
  currency: currencySchema,
  decimals: z.int().meta({ description: "Of the currency. Amounts are in its minor units" }),
  platform: z.string().nullable(),
  final: z.boolean(),
  note: z.string().nullable().meta({ description: "Says so when the period had no play" }),
});
export type Heading = z.infer<typeof headingView>;

export function headingOf(title: string, books: Books, terms: ReportTerms, played: boolean): Heading {
  const { from, to, timeZone, final } = books;
  const { operator, period, currency, decimals, platform } = terms;
  const days = from === to ? `on ${from}` : `from ${from} to ${to}`;
  const note = played ? null : `No play in ${currency} ${platform ? `at ${platform} ` : ""}${days}.`;
  const createdAt = isoTime(terms.at);
  return { operator, title, createdAt, period, from, to, timeZone, currency, decimals, platform, final, note };
}
