import type * as z from "zod";
import { dailyReport, dailyReportView } from "../../../domain/books/daily-report.ts";
import { gamesReportView } from "../../../domain/books/games-report.ts";
import type { Books, Heading, ReportTerms } from "../../../domain/books/report-heading.ts";
import { dailyTable, gamesTable, type ReportTable, returnTable } from "../../../domain/books/report-tables.ts";
import { returnReport, rtpReportView } from "../../../domain/books/reports.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { FORMATS } from "../../core/formats.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Raw, type Route, raw, route, underTopic } from "../../core/http/route.ts";
import type { Runtime } from "../../core/runtime.ts";
import { logStatus, statusOf } from "./log-status.ts";
import { booksFor, readGamesReport, reportQuery } from "./reports.ts";

const RTP_DAYS = 30;

interface Report<Answer extends Heading> {
  name: string;
  summary: string;
  answer: z.ZodType<Answer>;
  usualDays?: number;
  make(books: Books, terms: ReportTerms, runtime: Runtime): Answer | Promise<Answer>;
  table(report: Answer): ReportTable;
}

function asCsv(name: string, { currency, platform, from, to }: Heading, { columns, rows }: ReportTable): Raw {
  return raw({
    body: FORMATS.csv.head(columns) + FORMATS.csv.lines(columns, rows),
    type: "text/csv; charset=utf-8",
    fileName: `${name}-report-${currency}${platform ? `-${platform}` : ""}-${from}-to-${to}.csv`,
  });
}

function reportRoute<Answer extends Heading>(report: Report<Answer>): Route {
  const { name, summary, answer, usualDays = 1 } = report;
  return route({
    method: "GET",
    path: `/v1/admin/reports/${name}`,
    summary: `${summary}. \`format=csv\` gives it as a table`,
    media: "csv",
    glossary: () => ({ names: { DailyReportPeriod: "ReportPeriod" } }),
    refuses: ["not-found"],
    access: ROLES,
    scoped: "by-handler",
    query: reportQuery,
    answer,
    async handle({ caller, query }, runtime) {
      const found = await booksFor(runtime, caller.scope, query, usualDays);
      if (isRefusal(found)) return found;
      const made = await report.make(...found, runtime);
      return query.format === "csv" ? asCsv(name, made, report.table(made)) : made;
    },
  });
}

export const reportRoutes: readonly Route[] = underTopic("Reports and exports", [
  reportRoute({
    name: "daily",
    summary: "Read the books of a day (today by default) or a period, in all and day by day",
    answer: dailyReportView,
    make: (books, terms, { games }) => dailyReport(games, books, terms),
    table: dailyTable,
  }),
  reportRoute({
    name: "games",
    summary: "Read the play of a day (today by default) or a period, by game and version of its rules",
    answer: gamesReportView,
    make: (books, terms, runtime) => readGamesReport(runtime, books, terms),
    table: gamesTable,
  }),
  reportRoute({
    name: "rtp",
    summary: `Compare actual with theoretical return, by default over the last ${RTP_DAYS} days`,
    answer: rtpReportView,
    usualDays: RTP_DAYS,
    make: (books, terms, { games }) => returnReport(games, books, terms),
    table: returnTable,
  }),
  route({
    method: "GET",
    path: "/v1/admin/log",
    summary: "Read the log's size, and how far it, the books and its witnesses are behind",
    topic: "The transparency log",
    access: ROLES,
    answer: logStatus,
    handle: (_request, runtime) => statusOf(runtime),
  }),
]);
