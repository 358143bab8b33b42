import type { JSX } from "preact";
import type { HoldemRound, SeatView, Table } from "../../../../client/index.ts";
import { PlayingCard } from "../../../drawn/playing-card.tsx";
import type { Phrase } from "../../../words/catalogue.ts";
import { useI18n } from "../../../words/i18n.ts";
import "./seat-row.css";

export type Place = Table["seats"][number];

/** A round can be voided before its deal or after it. */
export const wasDealt = ({ status, seats }: HoldemRound): boolean =>
  status === "playing" || status === "settled" || seats.some(({ cards }) => cards !== null);

function seatStatus(place: Place, seat: SeatView | undefined, round: HoldemRound | null): Phrase | null {
  if (!seat && place.sittingOut) return "holdem.felt.sittingOut";
  if (!seat) return place.taken ? "holdem.felt.waiting" : "holdem.felt.free";
  if (round?.withheld.includes(seat.seat)) return "holdem.felt.withheld";
  if (seat.result) return `holdem.result.${seat.result}`;
  if (seat.folded) return "holdem.result.fold";
  if (seat.left) return "holdem.felt.left";
  if (round?.toAct === seat.seat) return "holdem.felt.toAct";
  return round?.status === "betting" && seat.locked ? "holdem.felt.ready" : null;
}

/** A stake has a chip beside it. Once the seat is settled, what it has won or lost takes its place, with a sign. */
function SeatMoney({ seat: { staked, paid } }: { seat: SeatView }): JSX.Element {
  const { say, chips } = useI18n();
  if (paid === null) {
    return (
      <span class="seat-money">
        <span class="seat-chip" role="img" aria-label={say("history.staked")} />
        <span class="seat-stake">{chips(staked)}</span>
      </span>
    );
  }
  const sign = paid > staked ? "+" : paid < staked ? "−" : "±";
  return (
    <span class="seat-money seat-net" data-won={paid > staked}>
      {sign + chips(Math.abs(paid - staked))}
    </span>
  );
}

function Seat({ place, round, you }: { place: Place; round: HoldemRound | null; you: boolean }): JSX.Element {
  const { say } = useI18n();
  // A newcomer takes over the seat, and not the hand that its last holder left there.
  const seat = round?.seats.find((each) => each.seat === place.seat && (each.you || !place.you));
  // A folded hand is discarded, unless a bonus rides on it.
  const holdsCards = seat && round && wasDealt(round) && (!seat.folded || seat.bets.bonus > 0 || seat.cards);
  const state = seatStatus(place, seat, round);
  return (
    <li
      class="seat"
      data-seat={place.seat}
      data-taken={place.taken || seat !== undefined}
      data-you={you}
      data-result={seat?.result}
      aria-current={round?.toAct === place.seat}
    >
      <span class="seat-cards">
        {holdsCards &&
          [0, 1].map((at) => <PlayingCard key={`${round.id}${at}`} card={seat.cards?.[at] ?? null} order={at} />)}
      </span>
      <span class="seat-plate">
        <b>{you ? say("holdem.felt.you") : say("holdem.felt.seat", { seat: place.seat })}</b>
        {state && <span>{say(state)}</span>}
      </span>
      {seat && <SeatMoney seat={seat} />}
    </li>
  );
}

export function SeatRow({ places, round }: { places: readonly Place[]; round: HoldemRound | null }): JSX.Element {
  const { say } = useI18n();
  // A player who has moved is where they sit now, though their last hand may still lie at the old seat.
  const own = places.find(({ you }) => you) ?? round?.seats.find(({ you }) => you);
  return (
    <ol class="seats" aria-label={say("holdem.felt.seats")}>
      {places.map((place) => (
        <Seat key={place.seat} place={place} round={round} you={place.seat === own?.seat} />
      ))}
    </ol>
  );
}
