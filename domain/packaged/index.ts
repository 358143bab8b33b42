// `croupier-rgs/game`: all that the author of a game needs. docs/games/README.md describes it.

export { type Card, DECK, RANKS, type Rank, rankOf, SUITS, type Suit, suitOf } from "../cards/card.ts";
export { POKER_CATEGORIES, type PokerCategory } from "../cards/categories.ts";
export { parseCards } from "../cards/parse.ts";
export { bestFive, type RankedHand, rankHand } from "../cards/poker-hand.ts";
export { type Random, seededRandom } from "../fairness/random.ts";
export { defineGame } from "./define.ts";
export type { Field } from "./fields.ts";
export type { Action, Choice, GameDefinition, Rules } from "./rules.ts";
export { playRound } from "./trial.ts";
