import type { JSX } from "preact";
import type { GamesReport } from "../../../client/index.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { figuresIn, GameName, Status } from "../parts/cells.tsx";
import { NONE, percent } from "../parts/format.ts";
import { revenueColumn } from "./daily.tsx";

type Line = GamesReport["lines"][number];

const GAME: Column<Line> = {
  name: "Game and rules",
  cell: ({ game, rulesVersion }) => (
    <>
      <GameName id={game} />
      <small>{rulesVersion}</small>
    </>
  ),
};

const returnColumn = (name: string, field: "theoreticalReturn" | "actualReturn"): Column<Line> => ({
  name,
  figure: true,
  cell: (line) => (line[field] === null ? NONE : percent(line[field])),
});

export function ByGame({ report: { lines, currency } }: { report: GamesReport }): JSX.Element {
  const { counts, amounts } = figuresIn<Line>(currency);
  const play: Column<Line>[] = [
    GAME,
    { name: "Status", cell: ({ status }) => <Status of={status} /> },
    { name: "First offered", cell: ({ firstOfferedAt }) => firstOfferedAt?.slice(0, 10) ?? NONE },
    ...counts("rounds"),
    ...amounts("staked", "paid"),
    revenueColumn(currency),
    returnColumn("Actual return", "actualReturn"),
    returnColumn("In theory", "theoreticalReturn"),
  ];
  const unfinished = [
    GAME,
    ...counts("voids"),
    ...amounts("voidedStakes", "voidedPayouts", "cancelledStakes"),
    ...counts("openRounds"),
    ...amounts("inPlay"),
  ];
  return (
    <>
      <Sheet label="Play by game and rules" columns={play} rows={lines} />
      <h3>Voided, cancelled and still open</h3>
      <Sheet label="Voided, cancelled and still open" columns={unfinished} rows={lines} />
      <p class="muted">Voided stakes include those of rounds that were voided while live.</p>
    </>
  );
}
