import { type Card, cardAt, DECK } from "./card.ts";
import { POKER_CATEGORIES, type PokerCategory } from "./categories.ts";
import { handIndexes } from "./hand-indexes.ts";
import { strengthOfSeven } from "./seven-cards.ts";
import { categoryIndexOf, strengthOf } from "./strength.ts";

export interface RankedHand {
  category: PokerCategory;
  /** The higher wins, and equal strengths tie. */
  strength: number;
}

/** Ranks the best five of 5 to 7 cards. */
export function rankHand(cards: readonly Card[]): RankedHand {
  const indexes = handIndexes(cards, 5, 7);
  const strength =
    indexes.length === 7 ? strengthOfSeven(...(indexes as Parameters<typeof strengthOfSeven>)) : strengthOf(indexes);
  return { category: POKER_CATEGORIES[categoryIndexOf(strength)] as PokerCategory, strength };
}

/**
 * The five cards that play, in the order a dealer would read them out. Between cards of one rank, spades go before
 * hearts, diamonds and clubs, so the order of the input does not matter.
 */
export function bestFive(cards: readonly Card[]): Card[] {
  const kept = handIndexes(cards, 5, 7).sort((a, b) => b - a);
  const strength = strengthOf(kept);
  for (let position = kept.length - 1; kept.length > 5; position--) {
    if (strengthOf(kept.toSpliced(position, 1)) === strength) kept.splice(position, 1);
  }
  const copies = (card: number): number => kept.filter((other) => other >> 2 === card >> 2).length;
  const five = kept.toSorted((a, b) => copies(b) - copies(a)).map((card) => cardAt(DECK, card));
  const aceIsLow = five.map((card) => card[0]).join("") === "A5432";
  return aceIsLow ? [...five.slice(1), cardAt(five, 0)] : five;
}
