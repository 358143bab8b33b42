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

function flushIn(suit: number, cards: number[]): number {
  let ranks = 0;
  for (const card of cards) if ((card & 3) === suit) ranks |= 1 << (card >> 2);
  return flushStrength(ranks);
}

/** `strengthOf` for exactly seven cards, several times faster. They must be different: nothing here checks. */
export function strengthOfSeven(a: number, b: number, c: number, d: number, e: number, f: number, g: number): number {
  // A nibble counts each suit. From 3, the fifth card of a suit sets its nibble's top bit. Shifts wrap at 32, so
  // even ranks count in the low half and odd ones in the high.
  const halves =
    (1 << (4 * a)) +
    (1 << (4 * b)) +
    (1 << (4 * c)) +
    (1 << (4 * d)) +
    (1 << (4 * e)) +
    (1 << (4 * f)) +
    (1 << (4 * g));
  const flush = (halves + (halves >> 16) + 0x3333) & 0x8888;
  if (flush !== 0) return flushIn((31 - Math.clz32(flush)) >> 2, [a, b, c, d, e, f, g]);

  const keys = KEYS;
  const key =
    (keys[a] as number) +
    (keys[b] as number) +
    (keys[c] as number) +
    (keys[d] as number) +
    (keys[e] as number) +
    (keys[f] as number) +
    (keys[g] as number);
  return (strengths[slotOf(key)] as number) || remember(key, [a, b, c, d, e, f, g]);
}
