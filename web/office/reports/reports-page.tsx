import type { JSX } from "preact";
import type { DailyReport, ReportName, ReportQuery, RtpReport } from "../../../client/index.ts";
import { linkWith, type Query, usePlace } from "../../page/address.ts";
import { Input } from "../../page/field.tsx";
import { saveCsv } from "../../page/save.ts";
import { Task } from "../../page/task.tsx";
import { CurrencyField, Filter, PlatformField } from "../parts/filter.tsx";
import { titled } from "../parts/format.ts";
import { PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { Tabs } from "../parts/tabs.tsx";
import { zonedTime } from "../parts/time.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { ByGame } from "./by-game.tsx";
import { Daily } from "./daily.tsx";
import { ReturnChart } from "./return-chart.tsx";

type Preset = NonNullable<ReportQuery["period"]>;
type Heading = Pick<DailyReport, "title" | "operator" | "from" | "to" | "timeZone" | "final" | "note" | "createdAt">;

const PRESETS: Preset[] = ["today", "yesterday", "month-to-date", "last-month", "year-to-date", "life-to-date"];

const REPORTS = [
  { report: "daily", name: "Totals", usual: "today" },
  { report: "games", name: "By game", usual: "today" },
  { report: "rtp", name: "Return to player", usual: undefined },
] as const;

interface Props<Report> {
  name: ReportName;
  asked: ReportQuery;
  read(query: ReportQuery): Promise<Report>;
  View(props: { report: Report }): JSX.Element;
}

function Paper<Report extends Heading>({ name, asked, read, View }: Props<Report>): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => read(asked), [name, asked]);
  // The days on show, since a preset means others after midnight.
  async function save({ from, to }: Heading): Promise<void> {
    const { currency, platform } = asked;
    const stem = [name, "report", currency, platform, from, "to", to].filter(Boolean).join("-");
    saveCsv(`${stem}.csv`, await staff.reportCsv(name, { currency, platform, from, to }));
  }
  return (
    <Shown of={answer}>
      {(report) => (
        <Panel
          title={report.title}
          actions={
            <>
              <span class="muted">In minor units:</span>
              <Task label="Download CSV" run={() => save(report)} />
            </>
          }
        >
          <p class="period muted">
            <b>{report.from === report.to ? report.from : `${report.from} to ${report.to}`}</b> in {report.timeZone},{" "}
            {report.final ? "final" : "not final yet"}. {asked.currency}
            {asked.platform && ` at ${asked.platform}`}. Made for {report.operator} at {zonedTime(report.createdAt)}.{" "}
            <b>{report.note}</b>
          </p>
          <View report={report} />
        </Panel>
      )}
    </Shown>
  );
}

function Returns({ report }: { report: RtpReport }): JSX.Element {
  return (
    <div class="return-lines">
      {report.lines.map((line) => (
        <ReturnChart key={`${line.game}${line.bet}${line.shared}`} line={line} />
      ))}
    </div>
  );
}

/** Days that are typed come before a preset. */
function periodAsked({ from, to, period }: Query, usual: Preset | undefined): Partial<ReportQuery> {
  return from || to ? { from, to } : { period: PRESETS.find((each) => each === period) ?? usual };
}

export function ReportsPage(): JSX.Element {
  const { staff, catalogue } = useStaff();
  const { query } = usePlace();
  const { report: name, usual } = REPORTS.find(({ report }) => report === query.report) ?? REPORTS[0];
  const currency = query.currency ?? Object.keys(catalogue.decimals)[0] ?? "";
  const asked = { ...periodAsked(query, usual), currency, platform: query.platform };
  const reports = REPORTS.map((each) => ({
    name: each.name,
    href: linkWith({ report: each.report }),
    current: each.report === name,
  }));
  const presets = (usual ? PRESETS : [undefined, ...PRESETS]).map((period) => ({
    name: period ? titled(period) : "Last 30 days",
    href: linkWith({ period, from: null, to: null }),
    current: period === asked.period && !query.from && !query.to,
  }));
  return (
    <>
      <PageHeading title="Reports" />
      <Tabs label="Reports" tabs={reports} />
      <Tabs label="Periods" look="segments" tabs={presets} />
      <Filter label="Show">
        <Input label="First day" name="from" type="date" />
        <Input label="Last day" name="to" type="date" />
        <CurrencyField />
        <PlatformField />
      </Filter>
      {name === "daily" && <Paper name={name} asked={asked} read={staff.dailyReport} View={Daily} />}
      {name === "games" && <Paper name={name} asked={asked} read={staff.gamesReport} View={ByGame} />}
      {name === "rtp" && <Paper name={name} asked={asked} read={staff.rtpReport} View={Returns} />}
    </>
  );
}
