import { type CommandOptions, type Connection, path } from "../connection.ts";
import type * as Api from "../shapes.ts";

export type ReportName = "daily" | "games" | "rtp";

/** A `period`, a `day`, or `from` and `to`, in the report time zone. */
export type ReportQuery = Api.PeriodQuery & {
  currency: Api.Currency;
  day?: string | undefined;
  period?: Api.ReportPeriod | undefined;
  platform?: string | undefined;
};

/** As `2027-03`. By default the current one. */
export type MonthQuery = { month?: string | undefined };

export interface ExportTerms extends Pick<Api.Export, "kind" | "from" | "to"> {
  format?: Api.Export["format"];
  /** Play money is left out unless this asks for it. */
  currency?: Api.Currency;
  platform?: string;
  playerId?: string;
  reason?: string;
}

/** All that is stored on one player, of all time. */
export type PlayerDataTerms = { kind: "player-data"; playerId: string; reason?: string };

export type SignificantEventsQuery = Api.PageQuery &
  Api.PeriodQuery & {
    type?: string;
    actorId?: string;
    playerId?: string;
    roundId?: string;
    currency?: Api.Currency;
    platform?: string;
  };

export interface BooksCalls {
  dailyReport(query: ReportQuery): Promise<Api.DailyReport>;
  gamesReport(query: ReportQuery): Promise<Api.GamesReport>;
  rtpReport(query: ReportQuery): Promise<Api.RtpReport>;
  reportCsv(name: ReportName, query: ReportQuery): Promise<string>;
  /** What a platform is invoiced from. */
  platformStatement(platform: string, query?: MonthQuery): Promise<Api.PlatformStatement>;
  platformStatementCsv(platform: string, query?: MonthQuery): Promise<string>;
  /** Every platform's statement, added up by currency. */
  platformTotals(query?: MonthQuery): Promise<Api.PlatformTotals>;

  startExport(terms: ExportTerms | PlayerDataTerms, options?: CommandOptions): Promise<Api.ExportSummary>;
  exports(query?: Api.PageQuery & { platform?: string }): Promise<Api.Page<Api.Export>>;
  /** Once it is done, with links that are fresh. */
  export(id: string): Promise<Api.Export>;
  exportKey(): Promise<Api.PublicKeyAnswer>;

  /** Newest first. */
  significantEvents(query?: SignificantEventsQuery): Promise<Api.Page<Api.SignificantEvent>>;
  /** How far the standing audit has got, and what it has found. */
  audit(): Promise<Api.AuditStatus>;
  software(): Promise<Api.Software>;
  /** Also records a failure as a significant event. */
  checkSoftware(options?: CommandOptions): Promise<Api.Software>;
}

export const booksCalls = ({ get, getText, post }: Connection): BooksCalls => ({
  dailyReport: (query) => get("/admin/reports/daily", query),
  gamesReport: (query) => get("/admin/reports/games", query),
  rtpReport: (query) => get("/admin/reports/rtp", query),
  reportCsv: async (name, query) => getText(path`/admin/reports/${name}`, { ...query, format: "csv" }, "text/csv"),
  platformStatement: async (platform, query) => get(path`/admin/platforms/${platform}/statement`, query),
  platformStatementCsv: async (platform, query) =>
    getText(path`/admin/platforms/${platform}/statement`, { ...query, format: "csv" }, "text/csv"),
  platformTotals: (query) => get("/admin/statements", query),

  startExport: (terms, options) => post("/admin/exports", terms, options),
  exports: (query) => get("/admin/exports", query),
  export: async (id) => get(path`/admin/exports/${id}`),
  exportKey: () => get("/admin/exports/public-key"),

  significantEvents: (query) => get("/admin/significant-events", query),
  audit: () => get("/admin/audit"),
  software: () => get("/admin/software"),
  checkSoftware: (options) => post("/admin/software/check", {}, options),
});
