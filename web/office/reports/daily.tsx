import type { JSX } from "preact";
import type { Currency, DailyReport } from "../../../client/index.ts";
import { linkWith } from "../../page/address.ts";
import { type Column, Facts, type Pairs, Sheet, Tiles } from "../../page/sheet.tsx";
import { figuresIn, GameName, held, Signed } from "../parts/cells.tsx";
import { count, money, signed } from "../parts/format.ts";
import { axisOver, DayChart } from "./day-chart.tsx";
import "./daily.css";

const MOST_DAYS = 92;

type GameLine = DailyReport["games"][number];
type DayLine = DailyReport["days"][number];

function gameColumns(currency: Currency): Column<GameLine>[] {
  const { counts, amounts, signedAmounts } = figuresIn<GameLine>(currency, { totals: true });
  return [
    { name: "Game", cell: ({ game }) => <GameName id={game} /> },
    ...counts("rounds"),
    ...amounts("staked", "paid"),
    ...counts("voids"),
    ...amounts("voidedStakes", "voidedPayouts"),
    ...signedAmounts("grossGamingRevenue"),
    ...counts("liveVoids"),
    ...amounts("liveVoidedStakes"),
  ];
}

function dayColumns(currency: Currency): Column<DayLine>[] {
  const { counts, amounts, signedAmounts } = figuresIn<DayLine>(currency);
  const link = (day: string): JSX.Element => (
    <a class="unbroken" href={linkWith({ period: null, from: day, to: day })}>
      {day}
    </a>
  );
  return [
    { name: "Day", cell: ({ day }) => link(day) },
    ...counts("players", "newPlayers", "rounds"),
    ...amounts("staked", "paid"),
    ...signedAmounts("grossGamingRevenue"),
    ...amounts("deposits", "withdrawals"),
    { name: "Closing funds", figure: true, cell: ({ closing }) => money(held(closing), currency) },
  ];
}

function RevenueChart({ report: { days, currency } }: { report: DailyReport }): JSX.Element {
  return (
    <DayChart
      label="Gross gaming revenue by day"
      from={days[0]?.day ?? ""}
      to={days.at(-1)?.day ?? ""}
      axis={axisOver([0, 5, ...days.map(({ grossGamingRevenue }) => grossGamingRevenue)])}
      tickText={(tick) => money(tick, currency)}
    >
      {({ x, y, dayWidth }) =>
        days.map(({ day, grossGamingRevenue: revenue }) => (
          <rect
            key={day}
            class={revenue < 0 ? "bad" : "good"}
            x={x(day) + dayWidth * 0.2}
            y={y(Math.max(0, revenue))}
            width={dayWidth * 0.6}
            height={Math.abs(y(revenue) - y(0))}
          >
            <title>{`${day}: ${signed(revenue, currency)}`}</title>
          </rect>
        ))
      }
    </DayChart>
  );
}

/** The books' equation, from top to bottom. */
function fundsOf(report: DailyReport): Pairs {
  const { currency, platformIn, platformOut } = report;
  const casinos: Pairs = [
    ["From casinos", signed(platformIn, currency)],
    ["To casinos", signed(-platformOut, currency)],
  ];
  return [
    ["Opening funds", money(held(report.opening), currency)],
    ["Deposits", signed(report.deposits, currency)],
    ["Withdrawals", signed(-report.withdrawals, currency)],
    ...(platformIn || platformOut ? casinos : []),
    ["Adjustments", signed(report.adjustments, currency)],
    ["From play", signed(-report.grossGamingRevenue, currency)],
    ...(report.freePaid ? [["From free rounds", signed(report.freePaid, currency)] as const] : []),
    ["Closing funds", money(held(report.closing), currency)],
  ];
}

export function Daily({ report }: { report: DailyReport }): JSX.Element {
  const { currency, games, days } = report;
  const sum = (figure: "rounds" | "staked"): number => games.reduce((all, line) => all + line[figure], 0);
  return (
    <>
      <Tiles
        of={[
          ["Gross gaming revenue", <Signed key="revenue" amount={report.grossGamingRevenue} currency={currency} />],
          ["Staked", money(sum("staked"), currency)],
          ["Rounds", count(sum("rounds"))],
          ["Players", count(report.players)],
          ["New players", count(report.newPlayers)],
        ]}
      />
      {games.length > 0 && (
        <>
          <h3>By game</h3>
          <Sheet label="Totals by game" columns={gameColumns(currency)} rows={games} />
          <p class="muted">A live void returns stakes that were never counted as staked, so it changes no revenue.</p>
        </>
      )}
      <div class="funds-and-days">
        <div class="stack">
          <h3>Held for players</h3>
          <Facts of={fundsOf(report)} />
        </div>
        {days.length > 1 && (
          <div class="stack">
            <h3>Gross gaming revenue by day</h3>
            <RevenueChart report={report} />
          </div>
        )}
      </div>
      {report.day === null && days.length > 0 && (
        <Sheet label="Totals by day" columns={dayColumns(currency)} rows={days.slice(-MOST_DAYS).toReversed()} />
      )}
      {days.length > MOST_DAYS && <p class="muted">These are the last {MOST_DAYS} days. The CSV has them all.</p>}
    </>
  );
}
