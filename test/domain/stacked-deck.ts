import { DECK } from "../../domain/cards/card.ts";

/** Stands in for the shuffle, which has tests of its own, so that a rule's test can name its cards. */
export const stacked = { deck: [...DECK] };

export const cards = (text) => text.split(" ");

/** Puts these cards on top. A null is a card that does not matter. */
export function stack(top) {
  const rest = DECK.filter((card) => !top.includes(card));
  stacked.deck = [...top.map((card) => card ?? rest.pop()), ...rest];
}

export const SERVER_SEED = "ab".repeat(32);
