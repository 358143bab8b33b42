import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Currency, DailyReport, PeriodQuery, ReportQuery } from "../../../client/index.ts";
import { withValues } from "../../page/field.tsx";
import { memory } from "../../page/memory.ts";
import { useAnswer } from "../../page/use-answer.ts";
import { DayFields } from "../day-fields.tsx";
import { CURRENCIES, Loading, Panel, Problem, useStaff } from "../desk.tsx";
import { Toggles } from "../toggles.tsx";
import { ReturnChart } from "./return-chart.tsx";
import { Totals } from "./totals.tsx";

const lastCurrency = memory("localStorage", "report-currency");

interface Props<Report> {
  title: string;
  currency: Currency;
  read(query: ReportQuery): Promise<Report>;
  children(report: Report): JSX.Element;
}

type Heading = Pick<DailyReport, "from" | "to" | "timeZone" | "final" | "note">;

function ForPeriod<Report extends Heading>({ title, currency, read, children }: Props<Report>): JSX.Element {
  const [period, setPeriod] = useState<PeriodQuery>({});
  const { value: report, error, reload } = useAnswer(() => read({ ...period, currency }), [period, currency]);
  const submit = withValues(({ from, to }) => {
    setPeriod({ from, to });
    reload();
  });
  return (
    <Panel title={title}>
      <form class="row" onSubmit={submit}>
        <DayFields />
        <button type="submit" class="button">
          Show
        </button>
      </form>
      {report ? <Problem error={error} /> : <Loading error={error} />}
      {report && (
        <p class="period">
          <b>{report.from === report.to ? report.from : `${report.from} to ${report.to}`}</b> in {report.timeZone},{" "}
          {report.final ? "final" : "not final yet"}. {report.note}
        </p>
      )}
      {report && children(report)}
    </Panel>
  );
}

export function Reports(): JSX.Element {
  const staff = useStaff();
  const [currency, setCurrency] = useState(CURRENCIES.find((each) => each === lastCurrency.get()) ?? "EUR");
  function choose(next: Currency): void {
    lastCurrency.set(next);
    setCurrency(next);
  }
  return (
    <>
      <div class="row">
        <h1 class="spacer">Reports</h1>
        <Toggles options={CURRENCIES} chosen={currency} onChoose={choose} />
      </div>
      <ForPeriod title="Daily totals" currency={currency} read={staff.dailyReport}>
        {(report) => <Totals report={report} />}
      </ForPeriod>
      <ForPeriod title="Return to player" currency={currency} read={staff.rtpReport}>
        {({ lines }) => (
          <div class="return-lines">
            {lines.map((line) => (
              <ReturnChart key={`${line.game}${line.bet}${line.shared}`} line={line} />
            ))}
          </div>
        )}
      </ForPeriod>
    </>
  );
}
