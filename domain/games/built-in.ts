import { deucesWild } from "./deuces-wild/entry.ts";
import { Games } from "./games.ts";
import { holdem } from "./holdem-bonus/entry.ts";

export const REGISTRY = [holdem, deucesWild] as const;

/** For entry points to hand in. All other code is given its games. */
export const BUILT_IN_GAMES = new Games(REGISTRY);
