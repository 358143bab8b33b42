// How a round is dealt and paid.
import { type Card, DECK, type Random, rankOf } from "croupier-rgs/game";
import { type Hand, isBust, isPair, isTwoCard21, totalOf } from "./hand.ts";

const DECKS = 6;
const SHOE = Array.from({ length: DECKS }, () => DECK).flat();
const DEALER_STANDS_ON = 17;
export const MAX_HANDS = 4;

export interface Table {
  /** The cards that are left. */
  shoe: Card[];
  hole: Card;
  /** The dealer's cards that are face up. The hole card joins them at the end. */
  dealer: Card[];
  hands: Hand[];
  /** The place of the hand in play, or null once the round is over. */
  active: number | null;
}

/** Taking any card that is left is the same as taking the top card of a shuffled shoe, and needs fewer draws. */
function draw(shoe: Card[], random: Random): Card {
  const card = random.pick(shoe);
  shoe.splice(shoe.indexOf(card), 1);
  return card;
}

function activeHand({ hands, active }: Table): Hand {
  const hand = hands[active ?? -1];
  if (!hand) throw new Error("No hand is in play");
  return hand;
}

/** A 21 that comes of a split is not one. */
const hasBlackjack = ({ hands }: Table): boolean =>
  hands.length === 1 && hands.every(({ cards }) => isTwoCard21(cards));

const hasSplitAces = ({ hands }: Table): boolean =>
  hands.length > 1 && hands.every(({ cards: [first] }) => first && rankOf(first) === "A");

/** The dealer draws only if a hand is left to beat. */
function playDealer(table: Table, random: Random): Table {
  const { dealer, hands, shoe, hole } = table;
  dealer.push(hole);
  const isContested = !hasBlackjack(table) && hands.some(({ cards }) => !isBust(cards));
  while (isContested && totalOf(dealer) < DEALER_STANDS_ON) dealer.push(draw(shoe, random));
  return { ...table, active: null };
}

/** Gives the hand in play its second card if it lacks one, and moves on if that leaves nothing to decide. */
function carryOn(table: Table, random: Random): Table {
  const { cards } = activeHand(table);
  if (cards.length === 1) cards.push(draw(table.shoe, random));
  return totalOf(cards) >= 21 || hasSplitAces(table) ? stand(table, random) : table;
}

export function deal(stake: number, random: Random): Table {
  const shoe = [...SHOE];
  const next = (): Card => draw(shoe, random);
  const [first, up, second, hole] = [next(), next(), next(), next()];
  const table = { shoe, hole, dealer: [up], hands: [{ cards: [first, second], stake }], active: 0 };
  // The dealer looks at the hole card first, so a blackjack never takes a double or a split.
  return isTwoCard21([up, hole]) ? playDealer(table, random) : carryOn(table, random);
}

export function stand(table: Table, random: Random): Table {
  const next = table.hands.indexOf(activeHand(table)) + 1;
  return next < table.hands.length ? carryOn({ ...table, active: next }, random) : playDealer(table, random);
}

export function hit(table: Table, random: Random): Table {
  activeHand(table).cards.push(draw(table.shoe, random));
  return carryOn(table, random);
}

export const stakeInPlay = (table: Table): number => activeHand(table).stake;

export const mayDouble = (table: Table): boolean => activeHand(table).cards.length === 2;

export function double(table: Table, random: Random): Table {
  const hand = activeHand(table);
  hand.stake *= 2;
  hand.cards.push(draw(table.shoe, random));
  return stand(table, random);
}

export const maySplit = (table: Table): boolean => table.hands.length < MAX_HANDS && isPair(activeHand(table).cards);

export function split(table: Table, random: Random): Table {
  const hand = activeHand(table);
  table.hands.splice(table.hands.indexOf(hand) + 1, 0, { cards: hand.cards.splice(1), stake: hand.stake });
  return carryOn(table, random);
}

/** What each result gives back, in stakes. */
const RETURNS = { blackjack: 2.5, win: 2, push: 1, lose: 0, bust: 0 };
export type Result = keyof typeof RETURNS;

/** Null while it is undecided. */
export function resultOf(table: Table, { cards }: Hand): Result | null {
  const { dealer, active } = table;
  if (isBust(cards)) return "bust";
  if (active !== null) return null;
  if (hasBlackjack(table)) return isTwoCard21(dealer) ? "push" : "blackjack";
  if (isBust(dealer) || totalOf(cards) > totalOf(dealer)) return "win";
  return totalOf(cards) === totalOf(dealer) ? "push" : "lose";
}

export function paidFor(table: Table, hand: Hand): number {
  const result = resultOf(table, hand);
  return result ? hand.stake * RETURNS[result] : 0;
}
