import type { JSX } from "preact";
import type { ListedRound, PlayedRound, Round } from "../../../client/index.ts";
import type { Column } from "../../page/sheet.tsx";
import { useGames, type WebGames } from "../../play/game.ts";
import { OwedLinks } from "../casinos/owed.tsx";
import { PlayerLink, RoundLink, Signed, Status, Time } from "../parts/cells.tsx";
import { money, NONE } from "../parts/format.ts";

type Share = { staked: number; paid: number | null };

function Title({ round }: { round: Round }): JSX.Element {
  const { name, variantOf } = useGames().get(round.game);
  return <>{[name, variantOf?.(round), round.freeRound && "free"].filter(Boolean).join(", ")}</>;
}

function columnsFor<Row extends Round>(sharesOf: (round: Row) => readonly Share[]) {
  const staked = (round: Row): number =>
    round.freeRound ? 0 : sharesOf(round).reduce((sum, share) => sum + share.staked, 0);
  const paid = (round: Row): number => sharesOf(round).reduce((sum, share) => sum + (share.paid ?? 0), 0);
  const wasPaid = (round: Row): boolean => sharesOf(round).some((share) => share.paid !== null);
  return {
    started: { name: "Started", cell: ({ startedAt }) => <Time at={startedAt} /> },
    game: { name: "Game", cell: (round) => <Title round={round} /> },
    status: {
      name: "Status",
      cell: ({ status, owed }) => (
        <>
          <Status of={status} />
          <OwedLinks owed={owed} />
        </>
      ),
    },
    staked: { name: "Staked", figure: true, cell: (round) => money(staked(round), round.currency) },
    paid: { name: "Paid", figure: true, cell: (round) => (wasPaid(round) ? money(paid(round), round.currency) : NONE) },
    net: {
      name: "Player’s net",
      figure: true,
      cell: (round) =>
        round.status === "settled" ? <Signed amount={paid(round) - staked(round)} currency={round.currency} /> : NONE,
    },
  } satisfies Record<string, Column<Row>>;
}

/** With the figures of that player's seat. */
export function playedColumns(games: WebGames, playerId: string): Column<PlayedRound>[] {
  const { started, game, status, staked, paid, net } = columnsFor<PlayedRound>((round) =>
    games
      .get(round.game)
      .seatsOf(round)
      .filter(({ seat, you }) => you || seat === round.playerSeat),
  );
  const link: Column<PlayedRound> = { name: "Round", cell: ({ id }) => <RoundLink id={id} player={playerId} /> };
  return [link, started, game, status, staked, paid, net];
}

const { started, game, status, staked, paid, net } = columnsFor<ListedRound>(({ players }) => players);

/** With the figures of all seats together. */
const allSeats = (time: Column<ListedRound>): Column<ListedRound>[] => [
  { name: "Round", cell: ({ id }) => <RoundLink id={id} player={null} /> },
  time,
  game,
  {
    name: "Players",
    cell: ({ players, currency }) =>
      players.flatMap(({ playerId }, place) => [
        place > 0 && ", ",
        playerId === null ? "unknown" : <PlayerLink key={playerId} playerId={playerId} currency={currency} />,
      ]),
  },
  status,
  staked,
];

/** The time by which the list of all rounds is ordered and filtered. */
const ended: Column<ListedRound> = {
  name: "Ended",
  cell: ({ startedAt, endedAt }) =>
    endedAt ? (
      <Time at={endedAt} />
    ) : (
      <>
        Open since <Time at={startedAt} />
      </>
    ),
};

export const OPEN_COLUMNS = allSeats(started);
export const LISTED_COLUMNS = [...allSeats(ended), paid, net];
