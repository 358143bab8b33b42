import type { JSX } from "preact";
import type { Currency, PlatformTotals } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { Problem } from "../../page/problem.tsx";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Offer } from "../parts/act-dialog.tsx";
import { ANY, Filter } from "../parts/filter.tsx";
import { count, money, NONE } from "../parts/format.ts";
import { Empty, PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { CasinoPage } from "./casino-page.tsx";
import { type Casino, Health } from "./health.tsx";
import { linkToCasino } from "./links.ts";
import { formOf } from "./protocols.ts";
import { SettingsDialog } from "./settings-dialog.tsx";
import { MonthField } from "./statement.tsx";

/** The month's figures cost a read for each casino, and change slowly. */
const TOTALS_MS = 60_000;
const WORST_FIRST = ["stuck", "late", "ok"];

const STATES: Readonly<Record<string, (casino: Casino) => boolean>> = {
  "late or stuck": ({ health }) => health !== "ok",
  suspended: ({ suspended }) => suspended,
  retired: ({ retired }) => retired,
};

type Row = Casino & { month: PlatformTotals["rows"] };
type Amount = { currency: Currency; amount: number };

/** A line for each currency. */
function Amounts({ of }: { of: readonly Amount[] }): JSX.Element {
  const sums = new Map<Currency, number>();
  for (const { currency, amount } of of) sums.set(currency, (sums.get(currency) ?? 0) + amount);
  const lines = [...sums.keys()].sort().map((code) => <div key={code}>{money(sums.get(code) ?? 0, code)}</div>);
  return <>{lines.length > 0 ? lines : NONE}</>;
}

const amounts = (name: string, of: (row: Row) => readonly Amount[]): Column<Row> => ({
  name,
  figure: true,
  cell: (row) => <Amounts of={of(row)} />,
  total: (rows) => <Amounts of={rows.flatMap(of)} />,
});

const roundsOf = (rows: readonly Row[]): string =>
  count(rows.flatMap(({ month }) => month).reduce((sum, { rounds }) => sum + rounds, 0));

const columnsFor = (month: string | undefined): Column<Row>[] => [
  {
    name: "Casino",
    cell: ({ name, protocol, source }) => (
      <>
        <a href={linkToCasino(name, { month })}>{name}</a>
        <small>
          {[protocol && formOf(protocol).name, source === "config" && "in the config"].filter(Boolean).join(", ")}
        </small>
      </>
    ),
  },
  { name: "Health", cell: (casino) => <Health casino={casino} /> },
  {
    name: "Waiting",
    cell: (casino) =>
      (["stuck", "pending"] as const)
        .filter((view) => casino[view] > 0)
        .map((view) => (
          <div key={view}>
            <a href={linkToCasino(casino.name, { view })}>{`${count(casino[view])} ${view}`}</a>
          </div>
        )),
  },
  amounts("Owed", ({ owed }) => owed),
  { name: "Rounds", figure: true, cell: (row) => roundsOf([row]), total: roundsOf },
  amounts("Staked", (row) => row.month.map(({ currency, staked }) => ({ currency, amount: staked }))),
  amounts("Gross revenue", (row) => row.month.map(({ currency, ggr }) => ({ currency, amount: ggr }))),
];

function List({ casinos }: { casinos: readonly Casino[] }): JSX.Element {
  const { staff } = useStaff();
  const { name = "", state = "", month } = usePlace().query;
  const { value: totals, error } = useFresh(() => staff.platformTotals({ month }), [month], TOTALS_MS);
  const rank = ({ health }: Casino): number => WORST_FIRST.indexOf(health);
  const rows = casinos
    .filter((casino) => casino.name.includes(name.toLowerCase()) && (STATES[state]?.(casino) ?? true))
    .sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name, "en", { numeric: true }))
    .map((casino) => ({ ...casino, month: totals?.rows.filter(({ platform }) => platform === casino.name) ?? [] }));
  // Until the month's figures are there, they must not look like zeros.
  const columns = columnsFor(month).slice(0, totals ? undefined : -3);
  return (
    <>
      <Filter>
        <Input label="Name contains" name="name" size={14} />
        <Choice
          label="State"
          name="state"
          options={[ANY, ...Object.keys(STATES).map((each) => [each, each] as const)]}
        />
        <MonthField />
      </Filter>
      <Problem error={error} />
      <p class="muted">
        {count(rows.length)} of {count(casinos.length)}, the least healthy first. Owed is what a casino’s wallet has yet
        to confirm.{totals && ` The figures after it are for ${totals.month}${totals.final ? "" : ", so far"}.`}
      </p>
      {rows.length > 0 ? <Sheet label="casinos" columns={columns} rows={rows} /> : <Empty>No casino fits.</Empty>}
    </>
  );
}

function AllCasinos(): JSX.Element {
  const answer = useFresh(useStaff().staff.platforms, [], LIVE_MS);
  const add = answer.value && (
    <Offer to="configurePlatform" label="Add a casino" look="primary">
      <SettingsDialog protocols={answer.value.protocols} />
    </Offer>
  );
  return (
    <>
      <PageHeading title="Casinos" actions={add} />
      <Panel>
        <Shown of={answer}>
          {({ platforms }) =>
            platforms.length > 0 ? (
              <List casinos={platforms} />
            ) : (
              <Empty>No casino is connected yet. A platform-manager can add one.</Empty>
            )
          }
        </Shown>
      </Panel>
    </>
  );
}

export function CasinosPage(): JSX.Element {
  const { casino } = useStaff();
  return casino === null ? <AllCasinos /> : <CasinoPage name={casino} />;
}
