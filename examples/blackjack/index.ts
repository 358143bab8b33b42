import { defineGame } from "croupier-rgs/game";
import { countOf } from "./hand.ts";
import { basicStrategy } from "./strategy.ts";
import {
  deal,
  double,
  hit,
  MAX_HANDS,
  mayDouble,
  maySplit,
  paidFor,
  resultOf,
  split,
  stakeInPlay,
  stand,
} from "./table.ts";

export default defineGame({
  id: "blackjack",
  name: "Blackjack",
  description: "Come closer to 21 than the dealer. Six decks, the dealer stands on 17, and blackjack pays 3 to 2.",
  version: "v1",
  page: "./page",
  // README.md has the sources of these two.
  return: 0.996,
  variance: 1.33,
  // Every hand doubled, and won.
  maxStaked: 2 * MAX_HANDS,
  maxPayout: 4 * MAX_HANDS,
  // Even, so that 3 to 2 comes out whole.
  stakes: { min: 100, max: 50_000, step: 2 },

  start: ({ stake, random }) => deal(stake, random),
  hidden: ["shoe", "hole"],

  actions: {
    hit: { label: "Hit", play: (table, { random }) => hit(table, random) },
    stand: { label: "Stand", play: (table, { random }) => stand(table, random) },
    double: {
      label: "Double",
      allowed: mayDouble,
      cost: stakeInPlay,
      play: (table, { random }) => double(table, random),
    },
    split: {
      label: "Split",
      allowed: maySplit,
      cost: stakeInPlay,
      play: (table, { random }) => split(table, random),
    },
  },

  payout: (table) => (table.active === null ? table.hands.reduce((sum, hand) => sum + paidFor(table, hand), 0) : null),

  view: (table) => ({
    dealer: { cards: table.dealer, ...countOf(table.dealer) },
    hands: table.hands.map((hand) => ({
      ...hand,
      ...countOf(hand.cards),
      result: resultOf(table, hand),
      paid: paidFor(table, hand),
    })),
    active: table.active,
  }),

  strategy: ({ dealer, hands, active }, offered) =>
    basicStrategy(hands[active ?? 0]?.cards ?? [], dealer.cards, offered),
});
