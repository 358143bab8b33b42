import type { JSX } from "preact";
import { type Card, type Rank, rankOf, suitOf } from "../../domain/cards/card.ts";
import { type I18n, useI18n } from "../words/i18n.ts";
import { CardFace } from "./card-face.tsx";
import "./playing-card.css";

export function cardName({ say }: I18n, card: Card): string {
  return say("card.name", { rank: say(`rank.${rankOf(card)}`), suit: say(`suit.${suitOf(card)}`) });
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
  const i18n = useI18n();
  const { say } = i18n;
  const wild = card !== null && rankOf(card) === wildRank;
  const won = card !== null && winners?.includes(card);
  const name = [
    card ? cardName(i18n, card) : say("card.faceDown"),
    wild && say("card.wild"),
    won && say("card.winning"),
  ];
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
        {wild && <span class="card-wild">{say("card.wild")}</span>}
      </span>
    </span>
  );
}
