import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { CroupierError, type Replay, type Round } from "../../../client/index.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { useGames, type WebGames } from "../../play/game.ts";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { GameName, Typed } from "../parts/cells.tsx";
import { Mistake } from "../parts/explain.ts";
import { money } from "../parts/format.ts";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { playersOf } from "./replay.tsx";

const FOLLOW_MS = 2000;

type Share = { seat: number; staked: number; paid: number };

const sharesOf = (games: WebGames, round: Round): Share[] =>
  games
    .get(round.game)
    .seatsOf(round)
    .map(({ seat, staked, paid }) => ({ seat, staked, paid: paid ?? 0 }));

function inWords(games: WebGames, round: Round): string {
  const sum = (figure: "staked" | "paid"): string =>
    money(
      sharesOf(games, round).reduce((all, share) => all + share[figure], 0),
      round.currency,
    );
  return `${sum("staked")} of stakes go back and ${sum("paid")} of payouts are taken back`;
}

function Effect({ replay, round }: { replay: Replay; round: Round }): JSX.Element {
  const games = useGames();
  const holder = (seat: number): string | undefined =>
    playersOf(replay).findLast((each) => each.seat === seat)?.playerId;
  const columns: Column<Share>[] = [
    { name: "Player", cell: ({ seat }) => <Typed text={holder(seat)} /> },
    { name: "Gets back", figure: true, cell: ({ staked }) => money(staked, round.currency) },
    { name: "Gives back", figure: true, cell: ({ paid }) => money(paid, round.currency) },
  ];
  if (!isVoidable(round)) return <p>This round is now {round.status}, and there is nothing to void.</p>;
  return (
    <>
      <p aria-live="polite">
        This <GameName id={round.game} /> round is {round.endedAt ? "settled" : "still in play"}. As it stands,{" "}
        {inWords(games, round)}, which can leave a balance below zero. A void cannot be undone.
      </p>
      <Sheet label="What the void moves" columns={columns} rows={sharesOf(games, round)} />
    </>
  );
}

/** Reads the round for itself and follows it, since the player may still be betting. */
function VoidDialog({ id }: { id: string }): JSX.Element {
  const { staff } = useStaff();
  const games = useGames();
  const shown = useFresh(() => staff.replay(id), [id], FOLLOW_MS);
  // It stays as it is once the round is voided, so that a form sent again after a lost answer is the same request.
  const seen = useRef<number | undefined>(undefined);
  if (shown.value?.round && isVoidable(shown.value.round)) seen.current = shown.value.round.version;
  async function act({ why, options }: Filled): Promise<string> {
    if (seen.current === undefined) throw new Mistake("The round’s amounts are not shown, so it was not voided.");
    try {
      await staff.voidRound(id, { ...why, version: seen.current }, options);
    } catch (error) {
      if (!(error instanceof CroupierError && error.code === "round-changed")) throw error;
      const { round } = await staff.replay(id);
      if (!round) throw error;
      seen.current = round.version;
      shown.reload();
      throw new Mistake(
        `The round has moved on, and was not voided. Now ${inWords(games, round)}. Void it again to go on.`,
      );
    }
    return "The round is voided.";
  }
  return (
    <ActDialog title="Void this round" confirm="Void the round" danger act={act}>
      <Shown of={shown}>{(replay) => replay.round && <Effect replay={replay} round={replay.round} />}</Shown>
    </ActDialog>
  );
}

const isVoidable = ({ status }: Round): boolean => status !== "voided" && status !== "cancelled";

export function OfferVoid({ round }: { round: Round }): JSX.Element | null {
  return isVoidable(round) ? (
    <Offer to="voidRound" label="Void" look="danger">
      <VoidDialog id={round.id} />
    </Offer>
  ) : null;
}
