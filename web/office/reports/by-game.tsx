import type { JSX } from "preact";
import type { GamesReport } from "../../../client/index.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { figuresIn, GameName, Status } from "../parts/cells.tsx";
import { NONE, percent } from "../parts/format.ts";
import { dayAt } from "../parts/time.ts";

type Line = GamesReport["lines"][number];

const GAME: Column<Line> = {
  name: "Game and rules",
  cell: ({ game, rulesVersion, status, firstOfferedAt }) => (
    <>
      <GameName id={game} /> <Status of={status} />
      <small>
        {rulesVersion}
        {firstOfferedAt && `, first offered ${dayAt(firstOfferedAt)}`}
      </small>
    </>
  ),
};

const returnColumn = (name: string, field: "theoreticalReturn" | "actualReturn"): Column<Line> => ({
  name,
  figure: true,
  cell: (line) => (line[field] === null ? NONE : percent(line[field])),
});

/** The report counts live voids among the voids. They change no revenue, so they are shown apart. */
const withLiveVoidsApart = (line: Line): Line => ({
  ...line,
  voids: line.voids - line.liveVoids,
  voidedStakes: line.voidedStakes - line.liveVoidedStakes,
});

export function ByGame({ report: { lines, currency } }: { report: GamesReport }): JSX.Element {
  const { counts, amounts, signedAmounts } = figuresIn<Line>(currency, { totals: true });
  const rows = lines.map(withLiveVoidsApart);
  const play: Column<Line>[] = [
    GAME,
    ...counts("rounds"),
    ...amounts("staked", "paid"),
    ...counts("voids"),
    ...amounts("voidedStakes", "voidedPayouts"),
    ...signedAmounts("grossGamingRevenue"),
    returnColumn("Actual return", "actualReturn"),
    returnColumn("In theory", "theoreticalReturn"),
  ];
  const unsettled = [
    GAME,
    ...counts("liveVoids"),
    ...amounts("liveVoidedStakes", "cancelledStakes"),
    ...counts("openRounds"),
    ...amounts("inPlay"),
  ];
  return (
    <>
      <Sheet label="Play by game and rules" columns={play} rows={rows} />
      <p class="muted">Gross revenue is staked − paid − voided stakes + voided payouts.</p>
      <h3>Not settled, and so not in the revenue</h3>
      <Sheet label="Voided while live, cancelled and still open" columns={unsettled} rows={rows} />
    </>
  );
}
