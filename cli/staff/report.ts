import type { StaffClient } from "../../client/index.ts";
import { amountText } from "../../domain/amount-text.ts";
import type { ReportPeriod } from "../../domain/books/period-names.ts";
import type { Heading } from "../../domain/books/report-heading.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { grouped, percent } from "../output/format.ts";
import { columns, paragraphs, print, writeCsv } from "../output/print.ts";

type Query = Parameters<StaffClient["dailyReport"]>[0];
type Options = ServerOptions & { currency: string; period?: ReportPeriod; csv?: boolean } & Partial<
    Record<"day" | "from" | "to" | "platform", string>
  >;
type Told = [report: Heading, parts: string[][]];

const rate = (fraction: number | null): string => (fraction === null ? "-" : percent(fraction, 2));
const moneyIn =
  ({ decimals }: Heading) =>
  (amount: number): string =>
    amountText(amount, decimals);

async function daily(staff: StaffClient, query: Query): Promise<Told> {
  const report = await staff.dailyReport(query);
  const money = moneyIn(report);
  const held = ({ balance, meter, inPlay }: typeof report.opening): number => balance + meter + inPlay;
  const days = report.days.map((day) => [
    day.day,
    ...[day.players, day.rounds, day.voids + day.liveVoids].map(grouped),
    ...[day.staked, day.paid, day.grossGamingRevenue, held(day.closing)].map(money),
  ]);
  const amounts = {
    "Held at the start": held(report.opening),
    Deposits: report.deposits,
    Withdrawals: report.withdrawals,
    Adjustments: report.adjustments,
    "From platforms": report.platformIn,
    "To platforms": report.platformOut,
    ...(report.freePaid !== 0 && { "Paid by free rounds": report.freePaid }),
    "Gross gaming revenue": report.grossGamingRevenue,
    "Held at the end": held(report.closing),
  };
  const totals = [
    ...Object.entries(amounts).map(([label, amount]) => [label, money(amount)]),
    ["Players", grouped(report.players)],
    ["New players", grouped(report.newPlayers)],
  ];
  const header = ["Day", "Players", "Rounds", "Voids", "Staked", "Paid", "Revenue", "Held"];
  return [report, [days.length > 0 ? columns([header, ...days]) : [], columns(totals)]];
}

async function games(staff: StaffClient, query: Query): Promise<Told> {
  const report = await staff.gamesReport(query);
  const header = [
    "Rules",
    "Status",
    "Rounds",
    "Staked",
    "Paid",
    "Voided stakes",
    "Voided payouts",
    "Revenue",
    "In play",
    "Return",
    "Theory",
  ];
  // The stakes of a live void were never counted as staked, so they are left out, and each row adds up.
  const figures = (lines: typeof report.lines): string[] => {
    const sum = (figure: (line: (typeof lines)[number]) => number): number =>
      lines.reduce((all, line) => all + figure(line), 0);
    const amounts = [
      sum((line) => line.staked),
      sum((line) => line.paid),
      sum((line) => line.voidedStakes - line.liveVoidedStakes),
      sum((line) => line.voidedPayouts),
      sum((line) => line.grossGamingRevenue),
      sum((line) => line.inPlay),
    ];
    return [grouped(sum((line) => line.rounds)), ...amounts.map(moneyIn(report))];
  };
  const rows = report.lines.map((line) => [
    `${line.game} ${line.rulesVersion}`,
    line.status,
    ...figures([line]),
    ...[line.actualReturn, line.theoreticalReturn].map(rate),
  ]);
  return [report, [columns([header, ...rows, ["Total", "", ...figures(report.lines)]], (column) => column > 1)]];
}

async function rtp(staff: StaffClient, query: Query): Promise<Told> {
  const report = await staff.rtpReport(query);
  const rows = report.lines.map((line) => [
    `${line.game} ${line.bet}${line.shared ? ", shared" : ""}`,
    line.status,
    grouped(line.rounds),
    ...[line.actual, line.theoretical, line.lowest, line.highest].map(rate),
  ]);
  const header = ["Bet", "Status", "Rounds", "Return", "Theory", "Lowest", "Highest"];
  return [report, [rows.length > 0 ? columns([header, ...rows], (column) => column > 1) : []]];
}

const REPORTS = { daily, games, rtp };

function headingLines({
  operator,
  title,
  from,
  to,
  timeZone,
  currency,
  platform,
  final,
  createdAt,
}: Heading): string[] {
  return [
    `${operator}: ${title}, ${currency}${platform ? ` at ${platform}` : ""}`,
    `${from === to ? from : `${from} to ${to}`} (${timeZone}), ${final ? "final" : "not final"}. Made at ${createdAt}.`,
  ];
}

export function report(name: keyof typeof REPORTS, options: Options): Promise<void> {
  const { day, from, to, period, platform } = options;
  return withServer(options, async (staff, currencies) => {
    const query = { day, from, to, period, platform, currency: (await currencies()).codeOf(options.currency) };
    if (options.csv) return writeCsv(await staff.reportCsv(name, query));
    const [made, parts] = await REPORTS[name](staff, query);
    print(options.json, made, () => paragraphs(headingLines(made), made.note ?? "", ...parts));
  });
}
