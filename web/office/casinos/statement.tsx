import type { JSX } from "preact";
import type { Currency, PlatformStatement } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { Input } from "../../page/field.tsx";
import { saveCsv } from "../../page/save.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Task } from "../../page/task.tsx";
import { figuresIn, GameName, Typed } from "../parts/cells.tsx";
import { Filter } from "../parts/filter.tsx";
import { Empty, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";

type Row = PlatformStatement["rows"][number];

export function MonthField(): JSX.Element {
  // A browser with no month picker shows the placeholder.
  return <Input label="Another month" name="month" type="month" placeholder="2027-03" pattern="\d{4}-\d{2}" size={8} />;
}

function InCurrency({ currency, rows }: { currency: Currency; rows: readonly Row[] }): JSX.Element {
  const { counts, amounts } = figuresIn<Row>(currency, { totals: true });
  const game: Column<Row> = {
    name: "Game",
    cell: ({ game, subPartner }) => (
      <>
        <GameName id={game} />
        <small>
          <Typed text={subPartner} />
        </small>
      </>
    ),
  };
  const hasFree = rows.some(({ freeRounds, freePaid }) => freeRounds !== 0 || freePaid !== 0);
  const columns = [
    game,
    ...counts("rounds"),
    ...amounts("staked", "paid", "voidedStakes", "voidedPayouts", "ggr"),
    ...(hasFree ? [...counts("freeRounds"), ...amounts("freePaid")] : []),
  ];
  return (
    <>
      <h3>{currency}</h3>
      <Sheet label={`statement in ${currency}`} columns={columns} rows={rows} />
    </>
  );
}

export function Statement({ platform }: { platform: string }): JSX.Element {
  const { staff } = useStaff();
  const asked = { month: usePlace().query.month };
  const answer = useFresh(() => staff.platformStatement(platform, asked), [platform, asked]);
  const save = async (month: string): Promise<void> =>
    saveCsv(`statement-${platform}-${month}.csv`, await staff.platformStatementCsv(platform, { month }));
  return (
    <>
      <Filter label="Show">
        <MonthField />
      </Filter>
      <Shown of={answer}>
        {({ month, timeZone, final, rows }) => (
          <Panel
            title={`Statement for ${month}`}
            actions={
              <>
                <span class="muted">In minor units:</span>
                <Task label="Download CSV" run={() => save(month)} />
              </>
            }
          >
            <p class="period muted">
              In {timeZone}, {final ? "final" : "not final yet"}. Gross revenue is stakes less payouts, with voids
              undone.
            </p>
            {[...new Set(rows.map(({ currency }) => currency))].map((code) => (
              <InCurrency key={code} currency={code} rows={rows.filter(({ currency }) => currency === code)} />
            ))}
            {rows.length === 0 && <Empty>No round ended in this month.</Empty>}
          </Panel>
        )}
      </Shown>
    </>
  );
}
