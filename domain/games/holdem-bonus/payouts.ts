import { type Card, rankOf, suitOf } from "../../cards/card.ts";
import { POKER_CATEGORIES, type PokerCategory } from "../../cards/categories.ts";
import { rankHand } from "../../cards/poker-hand.ts";
import type { BonusLine, HoldemRules, Street } from "./rules.ts";

export const RESULTS = ["win", "lose", "push", "fold"] as const;
export type Result = (typeof RESULTS)[number];

export type Bets = Record<"ante" | "bonus" | Street, number>;

type Hole = readonly [Card, Card];

export const total = (bets: Bets): number => bets.ante + bets.bonus + bets.flop + bets.turn + bets.river;

const bothAces = (cards: Hole): boolean => cards.every((card) => rankOf(card) === "A");

/** Pass null for the dealer to learn what the player's own cards earn. */
export function bonusLine(rules: HoldemRules, hole: Hole, dealer: Hole | null): BonusLine | null {
  const [first, second] = [rankOf(hole[0]), rankOf(hole[1])];
  if (bothAces(hole)) return dealer && bothAces(dealer) && rules.bonusOdds["aces-both"] ? "aces-both" : "aces";
  if (first === second) return "KQJ".includes(first) ? "high-pair" : "low-pair";
  if (first !== "A" && second !== "A") return null;
  const kicker = first === "A" ? second : first;
  const suited = suitOf(hole[0]) === suitOf(hole[1]);
  if (kicker === "K") return suited ? "ace-king-suited" : "ace-king-offsuit";
  if (kicker === "Q" || kicker === "J") return suited ? "ace-queen-or-jack-suited" : "ace-queen-or-jack-offsuit";
  return null;
}

/** Odds to 1, or 0 for a losing bonus. */
export function bonusOdds(rules: HoldemRules, hole: Hole, dealer: Hole | null): number {
  const line = bonusLine(rules, hole, dealer);
  return line ? (rules.bonusOdds[line] ?? 0) : 0;
}

export function antePays(rules: HoldemRules, category: PokerCategory): boolean {
  return POKER_CATEGORIES.indexOf(category) >= POKER_CATEGORIES.indexOf(rules.antePaysFrom);
}

export interface Finish {
  result: Result;
  category: PokerCategory | null;
  hole: Hole;
  dealer: Hole;
  anteReturned?: boolean;
}

/** How a hand ends against the dealer's. A fold is ranked against nothing. */
export function showdown(hole: Hole, dealer: Hole, board: readonly Card[], folded: boolean): Finish {
  if (folded) return { result: "fold", category: null, hole, dealer };
  const { strength, category } = rankHand([...hole, ...board]);
  const lead = strength - rankHand([...dealer, ...board]).strength;
  return { result: lead > 0 ? "win" : lead < 0 ? "lose" : "push", category, hole, dealer };
}

/** What each bet brings back, its stake included. */
export function payouts(rules: HoldemRules, bets: Bets, finish: Finish): Bets {
  const { result, category, hole, dealer, anteReturned } = finish;
  const times = { win: 2, push: 1, lose: 0, fold: 0 }[result];
  const weakWin = result === "win" && !(category && antePays(rules, category));
  const anteTimes = weakWin || anteReturned ? 1 : times;
  const odds = bonusOdds(rules, hole, dealer);
  return {
    ante: bets.ante * anteTimes,
    bonus: odds > 0 ? bets.bonus * (odds + 1) : 0,
    flop: bets.flop * times,
    turn: bets.turn * times,
    river: bets.river * times,
  };
}
