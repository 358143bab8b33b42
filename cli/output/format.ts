export const percent = (fraction: number, digits = 6): string => `${(100 * fraction).toFixed(digits)}%`;
export const grouped = (count: number): string => count.toLocaleString("en-US", { maximumFractionDigits: 0 });
export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Writes times as `2026-03-29 21:04:05.120`, which but for its comma is the Swedish way. */
export function timeIn(timeZone: string): (iso: string) => string {
  const date = { year: "numeric", month: "numeric", day: "numeric" } as const;
  const time = { hour: "numeric", minute: "numeric", second: "numeric", fractionalSecondDigits: 3 } as const;
  const format = new Intl.DateTimeFormat("sv", { timeZone, ...date, ...time });
  return (iso) => format.format(new Date(iso)).replace(",", ".");
}
