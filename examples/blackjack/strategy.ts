// Basic strategy for these rules. Each table gives the dealer's up cards, with 11 for an ace, against which a move is best.
import type { Card } from "croupier-rgs/game";
import { countOf, totalOf } from "./hand.ts";

type Move = "hit" | "stand" | "double" | "split";
type Chart = Readonly<Record<number, readonly number[]>>;

const from = (low: number, high: number): number[] => Array.from({ length: high - low + 1 }, (_, step) => low + step);

/** By one card of the pair. */
const SPLIT: Chart = {
  2: from(2, 7),
  3: from(2, 7),
  4: from(5, 6),
  6: from(2, 6),
  7: from(2, 7),
  8: from(2, 11),
  9: [...from(2, 6), 8, 9],
  11: from(2, 11),
};

const DOUBLE_HARD: Chart = { 9: from(3, 6), 10: from(2, 9), 11: from(2, 10) };

const DOUBLE_SOFT: Chart = {
  13: from(5, 6),
  14: from(5, 6),
  15: from(4, 6),
  16: from(4, 6),
  17: from(3, 6),
  18: from(3, 6),
};

/** The lowest total to stand on. */
function standsOn(soft: boolean, up: number): number {
  if (soft) return up <= 8 ? 18 : 19;
  if (up >= 7) return 17;
  return up >= 4 ? 12 : 13;
}

export function basicStrategy(cards: readonly Card[], dealer: readonly Card[], offered: readonly Move[]): Move {
  const up = totalOf(dealer);
  const { total, soft } = countOf(cards);
  if (offered.includes("split") && SPLIT[totalOf(cards.slice(1))]?.includes(up)) return "split";
  if (offered.includes("double") && (soft ? DOUBLE_SOFT : DOUBLE_HARD)[total]?.includes(up)) return "double";
  return total >= standsOn(soft, up) ? "stand" : "hit";
}
