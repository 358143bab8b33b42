import type { Verification } from "./audit/verify.ts";
import { verifyEvidenceOf } from "./audit/verify-evidence.ts";
import { BUILT_IN_GAMES } from "./games/built-in.ts";
import type { RegisteredGame } from "./games/games.ts";
import type { GameDefinition } from "./packaged/rules.ts";

// What the package offers of the domain: enough to rank hands, check a round and work out the odds, also in a browser.
// docs/games/library.md lists it.

export const GAMES = BUILT_IN_GAMES.all;
export const gameOf = (id: string): RegisteredGame | undefined => BUILT_IN_GAMES.find(id);

/**
 * Checks an evidence file from nothing but itself and, if given, a `hash` that its round was once shown with. The round
 * of a package's game also needs that package's default export among `packages`.
 */
export function verifyEvidence(json: unknown, hash?: string, packages: readonly GameDefinition[] = []): Verification {
  return verifyEvidenceOf(BUILT_IN_GAMES.with(packages), json, hash);
}

export { type Account, account } from "./account/account.ts";
export { decideAccount } from "./account/decide.ts";
export type { Evidence } from "./audit/evidence.ts";
export { verifyLogProof } from "./audit/logged.ts";
export type { Check, Verification } from "./audit/verify.ts";
export { type Card, DECK, RANKS, type Rank, SUITS, type Suit } from "./cards/card.ts";
export { POKER_CATEGORIES, type PokerCategory } from "./cards/categories.ts";
export { parseCards } from "./cards/parse.ts";
export { bestFive, type RankedHand, rankHand } from "./cards/poker-hand.ts";
export { type Commit, digestOf, hashOf, replay } from "./commit.ts";
export { commitmentOf, SHUFFLE_ALGORITHM, shuffle } from "./fairness/shuffle.ts";
export type { GameId } from "./games/built-in.ts";
export { DEUCES_WILD_CATEGORIES, type DeucesWildCategory, deucesWildCategory } from "./games/deuces-wild/category.ts";
export { deucesWild } from "./games/deuces-wild/entry.ts";
export { adviseHold } from "./games/deuces-wild/odds/advice.ts";
export { deucesWildFigures } from "./games/deuces-wild/odds/figures.ts";
export { coinsWon, DEUCES_WILD_RULES, type DeucesWildRules, deucesWildRules } from "./games/deuces-wild/rules.ts";
export type { Game } from "./games/game.ts";
export { holdem } from "./games/holdem-bonus/entry.ts";
export { adviseHoldem } from "./games/holdem-bonus/odds/advice.ts";
export { holdemFigures } from "./games/holdem-bonus/odds/figures.ts";
export { HOLDEM_RULES, type HoldemRules, holdemRules } from "./games/holdem-bonus/rules.ts";
export { CURRENCIES, type Currency } from "./money.ts";
export { isRefusal, type Refusal, type RefusalCode } from "./refusal.ts";
export type { Round, RoundStatus } from "./round.ts";
