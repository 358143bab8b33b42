export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"] as const;
export const SUITS = ["c", "d", "h", "s"] as const;

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];
export type Card = `${Rank}${Suit}`;

/** The unshuffled deck, `2c 2d 2h 2s 3c … As`. A card's index in it is `4 × rank + suit`. */
export const DECK: readonly Card[] = RANKS.flatMap((rank) => SUITS.map((suit): Card => `${rank}${suit}`));

const INDEXES: ReadonlyMap<string, number> = new Map(DECK.map((card, index) => [card, index]));

export function cardIndex(card: Card): number {
  const index = INDEXES.get(card);
  if (index === undefined) throw new RangeError(`"${card}" is not a card`);
  return index;
}

export function cardAt(deck: readonly Card[], position: number): Card {
  const card = deck[position];
  if (card === undefined) throw new RangeError(`There is no card at position ${position}`);
  return card;
}

export const rankOf = (card: Card): Rank => card[0] as Rank;
export const suitOf = (card: Card): Suit => card[1] as Suit;
