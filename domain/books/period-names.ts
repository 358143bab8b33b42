export const REPORT_PERIODS = [
  "today",
  "yesterday",
  "month-to-date",
  "last-month",
  "year-to-date",
  "life-to-date",
] as const;
export type ReportPeriod = (typeof REPORT_PERIODS)[number];
