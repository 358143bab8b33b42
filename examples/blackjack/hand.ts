import { type Card, rankOf } from "croupier-rgs/game";

export interface Hand {
  cards: Card[];
  stake: number;
}

/** An ace counts 1 here. */
function pointsOf(card: Card): number {
  const rank = rankOf(card);
  return rank === "A" ? 1 : Number(rank) || 10;
}

/** A total is soft while an ace in it counts 11. */
export function countOf(cards: readonly Card[]): { total: number; soft: boolean } {
  const hard = cards.reduce((sum, card) => sum + pointsOf(card), 0);
  const soft = hard <= 11 && cards.some((card) => rankOf(card) === "A");
  return { total: soft ? hard + 10 : hard, soft };
}

export const totalOf = (cards: readonly Card[]): number => countOf(cards).total;

export const isBust = (cards: readonly Card[]): boolean => totalOf(cards) > 21;

export const isTwoCard21 = (cards: readonly Card[]): boolean => cards.length === 2 && totalOf(cards) === 21;

/** Any two cards of ten points are a pair too. */
export const isPair = (cards: readonly Card[]): boolean =>
  cards.length === 2 && new Set(cards.map(pointsOf)).size === 1;
