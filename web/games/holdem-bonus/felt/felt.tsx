import type { ComponentChildren, JSX } from "preact";
import type { HoldemRound, SeatView } from "../../../../client/index.ts";
import type { Card } from "../../../../domain/cards/card.ts";
import type { Bets } from "../../../../domain/games/holdem-bonus/payouts.ts";
import { type HoldemRules, STREETS } from "../../../../domain/games/holdem-bonus/rules.ts";
import { PlayingCard } from "../../../drawn/playing-card.tsx";
import { isWinOwed } from "../../../play/owed.ts";
import { useI18n } from "../../../words/i18n.ts";
import { BetSpot } from "./bet-spot.tsx";
import { Ornaments } from "./ornaments.tsx";
import { BonusTable, Receipt } from "./printed.tsx";
import { type Place, SeatRow, wasDealt } from "./seat-row.tsx";
import "./felt.css";
import "./bet-spot.css";
import "./printed.css";

interface HandProps {
  name: string;
  side: "dealer" | "player";
  /** Null before the deal. */
  hand: HoldemRound["dealer"] | null;
  winners: readonly Card[] | null;
}

function Hand({ name, side, hand, winners }: HandProps): JSX.Element {
  const { say } = useI18n();
  return (
    <section class={`hand hand-${side}`} aria-label={name}>
      <span class="hand-name">{name}</span>
      {[0, 1].map((at) => (
        <span key={at} class="card-place">
          {hand && <PlayingCard card={hand.cards?.[at] ?? null} order={at} winners={winners} />}
        </span>
      ))}
      {hand?.category && <span class="hand-category">{say(`hand.${hand.category}`)}</span>}
    </section>
  );
}

/** The five cards that decided the featured seat's showdown. In a tie, the player's. */
function winnersOf(round: HoldemRound | null, seat: SeatView | null): readonly Card[] | null {
  if (!round || !seat?.result || seat.result === "fold") return null;
  return seat.result === "lose" ? round.dealer.best : seat.best;
}

interface Props {
  rules: Pick<HoldemRules, "bonusOdds" | "antePaysFrom">;
  round: HoldemRound | null;
  /** The seat whose cards and bets are drawn large. */
  seat: SeatView | null;
  /** Empty at a heads-up table. */
  places: readonly Place[];
  rack: readonly number[];
  /** Shown where the receipt goes, until there is one. */
  placard?: ComponentChildren;
  controlsFor?(bet: keyof Bets): ComponentChildren;
}

export function Felt({ rules, round, seat, places, rack, placard, controlsFor }: Props): JSX.Element {
  const { say } = useI18n();
  const dealt = round && wasDealt(round) ? round : null;
  const winners = winnersOf(round, seat);
  const awaited = seat && round?.toAct === seat.seat ? round.street : null;
  const name = !seat || seat.you ? say("holdem.felt.yourHand") : say("holdem.felt.seat", { seat: seat.seat });
  return (
    <div class="felt-frame">
      <div class="felt" data-shared={places.length > 0}>
        <Hand
          key={`dealer${dealt?.id}`}
          name={say("holdem.felt.dealer")}
          side="dealer"
          hand={dealt?.dealer ?? null}
          winners={winners}
        />
        <section class="board" aria-label={say("holdem.felt.board")}>
          {[0, 1, 2, 3, 4].map((at) => (
            <span key={at} class="card-place">
              {round?.board[at] && <PlayingCard card={round.board[at]} order={at < 3 ? at : 0} winners={winners} />}
            </span>
          ))}
        </section>
        <p class="felt-motto">{say(`holdem.antePays.${rules.antePaysFrom}`)}</p>
        <Hand key={`player${dealt?.id}`} name={name} side="player" hand={dealt && seat} winners={winners} />
        <div class="spots">
          {(["bonus", "ante", ...STREETS] as const).map((bet) => (
            <BetSpot key={bet} bet={bet} seat={seat} awaited={bet === awaited} rack={rack}>
              {controlsFor?.(bet)}
            </BetSpot>
          ))}
        </div>
        {places.length > 0 ? <SeatRow places={places} round={round} /> : <Ornaments />}
        <BonusTable odds={rules.bonusOdds} lit={seat?.bonusLine ?? null} />
        {seat?.payouts ? (
          <Receipt seat={seat} payouts={seat.payouts} owed={round !== null && isWinOwed(round)} />
        ) : (
          placard
        )}
        {round?.status === "voided" && <p class="void-stamp">{say("shell.void")}</p>}
      </div>
    </div>
  );
}
