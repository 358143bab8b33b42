import { flushStrength, strengthOf } from "./strength.ts";

/*
 * Without a flush, seven cards are worth what their ranks are, and ranks fall in only 49,205 ways. A card's key counts
 * its rank in base 5, the seven low ranks apart from the six high ones, so that a hand's key is a sum and two small
 * look-ups turn it into a slot. Slots are filled from `strengthOf` as they are first met, so nothing is built up front.
 */
const LOW_RANKS = 7;
const HIGH_RANKS = 6;
const LOW_BITS = 17;
const LOW_MASK = (1 << LOW_BITS) - 1;
const RANK_PATTERNS = 49_205;

const KEYS = Int32Array.from({ length: 52 }, (_, card) => {
  const rank = card >> 2;
  return rank < LOW_RANKS ? 5 ** rank : (5 ** (rank - LOW_RANKS)) << LOW_BITS;
});
/** A nibble for each suit. Counting from 3, the fifth card of a suit sets its nibble's top bit. */
const SUIT_COUNTS = Int32Array.from({ length: 52 }, (_, card) => 1 << (4 * (card & 3)));

const lowStarts = new Uint16Array(5 ** LOW_RANKS);
const highPlaces = new Uint16Array(5 ** HIGH_RANKS);
/** Slot 0 stays empty: every hand lands there until the slots are numbered. */
const strengths = new Int32Array(1 + RANK_PATTERNS);

function eachPattern(ranks: number, visit: (key: number, cards: number) => void, key = 0, cards = 0): void {
  if (ranks === 0) visit(key, cards);
  else for (let n = 0; n <= 4 && cards + n <= 7; n++) eachPattern(ranks - 1, visit, key * 5 + n, cards + n);
}

function numberSlots(): void {
  const highPatterns = new Uint16Array(8);
  eachPattern(HIGH_RANKS, (key, cards) => {
    highPlaces[key] = highPatterns[cards] as number;
    highPatterns[cards] = (highPatterns[cards] as number) + 1;
  });
  let next = 1;
  eachPattern(LOW_RANKS, (key, cards) => {
    lowStarts[key] = next;
    next += highPatterns[7 - cards] as number;
  });
}

const slotOf = (key: number): number => (lowStarts[key & LOW_MASK] as number) + (highPlaces[key >> LOW_BITS] as number);

function remember(key: number, cards: number[]): number {
  if (slotOf(key) === 0) numberSlots();
  const strength = strengthOf(cards);
  strengths[slotOf(key)] = strength;
  return strength;
}

const keyOf = (card: number): number => KEYS[card] as number;
const suitCountOf = (card: number): number => SUIT_COUNTS[card] as number;
const rankIn = (suit: number, card: number): number => ((((card & 3) ^ suit) - 1) >>> 31) << (card >> 2);

/** `strengthOf` for exactly seven cards, many times faster. They must be different: nothing here checks. */
export function strengthOfSeven(a: number, b: number, c: number, d: number, e: number, f: number, g: number): number {
  const suits =
    suitCountOf(a) +
    suitCountOf(b) +
    suitCountOf(c) +
    suitCountOf(d) +
    suitCountOf(e) +
    suitCountOf(f) +
    suitCountOf(g);
  const flush = (suits + 0x3333) & 0x8888;
  if (flush !== 0) {
    const s = (31 - Math.clz32(flush)) >> 2;
    return flushStrength(
      rankIn(s, a) | rankIn(s, b) | rankIn(s, c) | rankIn(s, d) | rankIn(s, e) | rankIn(s, f) | rankIn(s, g),
    );
  }
  const key = keyOf(a) + keyOf(b) + keyOf(c) + keyOf(d) + keyOf(e) + keyOf(f) + keyOf(g);
  return (strengths[slotOf(key)] as number) || remember(key, [a, b, c, d, e, f, g]);
}
