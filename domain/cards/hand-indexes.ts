import { type Card, cardIndex } from "./card.ts";

/** The `cardIndex` of each card of a hand, which must hold `fewest` to `most` different cards. */
export function handIndexes(cards: readonly Card[], fewest: number, most: number = fewest): number[] {
  if (cards.length < fewest || cards.length > most) {
    throw new RangeError(`A hand has ${fewest === most ? most : `${fewest} to ${most}`} cards, not ${cards.length}`);
  }
  const repeated = cards.find((card, position) => cards.indexOf(card) !== position);
  if (repeated) throw new RangeError(`${repeated} appears twice, and a deck has only one`);
  return cards.map(cardIndex);
}
