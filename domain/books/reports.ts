import * as z from "zod";
import type { Games } from "../games/games.ts";
import { type RtpLine, rtpLineView, rtpReport } from "./monitor.ts";
import { type Books, headingOf, headingView, type ReportTerms } from "./report-heading.ts";
import { mergeTallies, type Tally } from "./tally.ts";
import { type Scope, scopeOf } from "./totals.ts";

export type { DailyReport } from "./daily-report.ts";
export type { Books } from "./report-heading.ts";

const point = rtpLineView.pick({
  rounds: true,
  actual: true,
  theoretical: true,
  lowest: true,
  highest: true,
  status: true,
});

/** Keeps the answer far inside what a function may return. */
const MAX_SERIES_DAYS = 400;

const lineWithDays = rtpLineView.extend({
  days: z.array(point.extend({ day: z.iso.date(), cumulative: point })).meta({
    description: `The last ${MAX_SERIES_DAYS} days with play, oldest first: each alone, and from the period's start`,
  }),
});

export const rtpReportView = z
  .object({ ...headingView.shape, breach: z.boolean(), lines: z.array(lineWithDays) })
  .meta({ id: "RtpReport" });
export type RtpReport = z.infer<typeof rtpReportView>;

export const lineName = ({ game, bet, shared }: Pick<Tally, "game" | "bet" | "shared">): string =>
  `${game}/${bet}/${shared ? "shared" : "private"}`;

function seriesOf(games: Games, books: Books, scope: Scope, name: string): RtpReport["lines"][number]["days"] {
  let sofar: Tally[] = [];
  const played = books.days.flatMap(({ day, totals }) => {
    const own = (totals.tallies[scope] ?? []).filter((tally) => lineName(tally) === name);
    sofar = mergeTallies([...sofar, ...own]);
    return own.length > 0 ? [{ day, own, sofar }] : [];
  });
  const pointOf = (tallies: Tally[]): z.infer<typeof point> => point.parse(rtpReport(games, tallies)[0]);
  return played
    .slice(-MAX_SERIES_DAYS)
    .map(({ day, own, sofar }) => ({ day, ...pointOf(own), cumulative: pointOf(sofar) }));
}

export const rtpLines = (games: Games, days: Books["days"], scope: Scope): RtpLine[] =>
  rtpReport(
    games,
    days.flatMap(({ totals }) => totals.tallies[scope] ?? []),
  );

export function returnReport(games: Games, books: Books, terms: ReportTerms): RtpReport {
  const scope = scopeOf(terms.currency, terms.platform);
  const lines = rtpLines(games, books.days, scope);
  return {
    ...headingOf("Return to player", books, terms, lines.length > 0),
    breach: lines.some(({ breach }) => breach),
    lines: lines.map((line) => ({ ...line, days: seriesOf(games, books, scope, lineName(line)) })),
  };
}
