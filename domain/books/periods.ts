import { addDays, type Day } from "../calendar.ts";
import type { ReportPeriod } from "./period-names.ts";

export const FIRST_DAY: Day = "1970-01-01";

const startOfMonth = (day: Day): Day => `${day.slice(0, 7)}-01`;

/** The first and the last day of a period. */
export function daysOf(period: ReportPeriod, today: Day): [from: Day, to: Day] {
  const [yesterday, endOfLastMonth] = [addDays(today, -1), addDays(startOfMonth(today), -1)];
  const days: Record<ReportPeriod, [Day, Day]> = {
    today: [today, today],
    yesterday: [yesterday, yesterday],
    "month-to-date": [startOfMonth(today), today],
    "last-month": [startOfMonth(endOfLastMonth), endOfLastMonth],
    "year-to-date": [`${today.slice(0, 4)}-01-01`, today],
    "life-to-date": [FIRST_DAY, today],
  };
  return days[period];
}
