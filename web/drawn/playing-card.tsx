import type { JSX } from "preact";
import { type Card, type Rank, rankOf, suitOf } from "../../domain/cards/card.ts";
import { CARD, RANK_NAMES, SUIT_NAMES } from "../words/cards.ts";
import { type I18n, useI18n } from "../words/speech.ts";
import { CardFace } from "./card-face.tsx";
import "./playing-card.css";

export function cardName({ say }: I18n, card: Card): string {
  return say(CARD.name, { rank: say(RANK_NAMES[rankOf(card)]), suit: say(SUIT_NAMES[suitOf(card)]) });
}

interface Props {
  /** Null lies face down. */
  card: Card | null;
  /** Its place among the cards that arrive together. */
  order?: number;
  /** The cards that won, once there are any. The others step back. */
  winners?: readonly Card[] | null;
  wildRank?: Rank;
}

export function PlayingCard({ card, order = 0, winners = null, wildRank }: Props): JSX.Element {
  const speech = useI18n();
  const { say } = speech;
  const wild = card !== null && rankOf(card) === wildRank;
  const won = card !== null && winners?.includes(card);
  const name = [card ? cardName(speech, card) : say(CARD.faceDown), wild && say(CARD.wild), won && say(CARD.winning)];
  return (
    <span
      class="card"
      role="img"
      aria-label={name.filter(Boolean).join(", ")}
      data-card={card}
      data-showdown={winners && (won ? "won" : "out")}
      style={{ "--order": order }}
    >
      <span key={card} class={card ? "card-front" : "card-back"}>
        {card && <CardFace card={card} />}
        {wild && <span class="card-wild">{say(CARD.wild)}</span>}
      </span>
    </span>
  );
}
