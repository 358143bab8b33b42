/** Weakest first. */
export const POKER_CATEGORIES = [
  "high-card",
  "pair",
  "two-pair",
  "three-of-a-kind",
  "straight",
  "flush",
  "full-house",
  "four-of-a-kind",
  "straight-flush",
  "royal-flush",
] as const;
export type PokerCategory = (typeof POKER_CATEGORIES)[number];

/** Best first, as a pay table lists them. */
export const DEUCES_WILD_CATEGORIES = [
  "natural-royal-flush",
  "four-deuces",
  "wild-royal-flush",
  "five-of-a-kind",
  "straight-flush",
  "four-of-a-kind",
  "full-house",
  "flush",
  "straight",
  "three-of-a-kind",
  "nothing",
] as const;
export type DeucesWildCategory = (typeof DEUCES_WILD_CATEGORIES)[number];
