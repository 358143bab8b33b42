import { strengthOfSeven } from "../cards/seven-cards.ts";
import { categoryIndexOf } from "../cards/strength.ts";
import { type Board, pairOf, pairsOf } from "./holdem-board.ts";

/** The hands that the dealer can hold once the player's cards and the board are out. */
export const DEALER_HANDS = 990;

export const winsIn = (showdown: number): number => showdown & 1023;
export const lossesIn = (showdown: number): number => (showdown >> 10) & 1023;
export const categoryIn = (showdown: number): number => showdown >> 20;

/** A full board has at most 26 kinds of card. A sort key is a strength, then two kinds of five bits each. */
const KIND_BITS = 10;
const sortKeys = new Float64Array(pairsOf(26));
const strengths = new Int32Array(pairsOf(26));
const kindPairs = new Int32Array(pairsOf(26));
const copies = new Int32Array(26);
const passedWith = new Int32Array(26);

/** Fills `strengths` and `kindPairs` with every hand that can be held on this board, weakest first, and counts them. */
function rankHoles(board: Board): number {
  const [c, d, e, f, g] = board.cards as [number, number, number, number, number];
  const unseen = board.unseen();
  let holes = 0;
  for (let a = 0; a < board.kinds; a++) {
    const cards = unseen[a] as number[];
    copies[a] = cards.length;
    for (let b = 0; b <= a && cards.length > 0; b++) {
      const others = unseen[b] as number[];
      if (others.length < (a === b ? 2 : 1)) continue;
      const strength = strengthOfSeven(cards[0] as number, others[others.length - 1] as number, c, d, e, f, g);
      sortKeys[holes++] = strength * 2 ** KIND_BITS + 32 * a + b;
    }
  }
  sortKeys.subarray(0, holes).sort();
  for (let hole = 0; hole < holes; hole++) {
    const strength = Math.floor((sortKeys[hole] as number) / 2 ** KIND_BITS);
    strengths[hole] = strength;
    kindPairs[hole] = (sortKeys[hole] as number) - strength * 2 ** KIND_BITS;
  }
  return holes;
}

/**
 * For each pair of kinds on a full board: how many dealer hands it beats, how many beat it, and its category.
 * One sweep from the weakest hand up counts the hands passed, and how many of them use any one card of each kind,
 * since the dealer cannot hold the player's cards.
 */
export function showdownsOn(board: Board): Int32Array {
  const holes = rankHoles(board);
  const showdowns = new Int32Array(pairsOf(board.kinds));
  passedWith.fill(0);
  let passed = 0;
  for (let start = 0, end = 0; start < holes; start = end) {
    const strength = strengths[start] as number;
    for (; end < holes && strengths[end] === strength; end++) {
      const a = (kindPairs[end] as number) >> 5;
      const b = (kindPairs[end] as number) & 31;
      showdowns[pairOf(a, b)] = passed - (passedWith[a] as number) - (passedWith[b] as number);
    }
    for (let hole = start; hole < end; hole++) {
      const a = (kindPairs[hole] as number) >> 5;
      const b = (kindPairs[hole] as number) & 31;
      const ofA = copies[a] as number;
      const ofB = copies[b] as number;
      passed += a === b ? (ofA * (ofA - 1)) >> 1 : ofA * ofB;
      passedWith[a] = (passedWith[a] as number) + (a === b ? ofA - 1 : ofB);
      if (a !== b) passedWith[b] = (passedWith[b] as number) + ofA;
    }
    for (let hole = start; hole < end; hole++) {
      const a = (kindPairs[hole] as number) >> 5;
      const b = (kindPairs[hole] as number) & 31;
      // The player's own hand is among those passed by now, and is taken off twice.
      const notLost = passed - (passedWith[a] as number) - (passedWith[b] as number) + 1;
      const pair = pairOf(a, b);
      showdowns[pair] =
        (showdowns[pair] as number) | ((DEALER_HANDS - notLost) << 10) | (categoryIndexOf(strength) << 20);
    }
  }
  return showdowns;
}
