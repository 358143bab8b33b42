import { account } from "./account/account.ts";
import { deucesWild } from "./deuces-wild/game.ts";
import type { AnyGame } from "./game.ts";
import { holdem } from "./holdem/game.ts";
import type { AnyAggregate } from "./stream.ts";

export const GAMES: readonly AnyGame[] = [holdem, deucesWild];

/** The game that a venue's or a round's id belongs to. */
export function gameOf(id: string): AnyGame | undefined {
  return GAMES.find((game) => game.venuePrefixes.some((prefix) => id.startsWith(prefix)));
}

const AGGREGATES: readonly AnyAggregate[] = [account, ...GAMES.flatMap((game) => [game.venue, game.round])];

export function aggregateOf(kind: string): AnyAggregate | undefined {
  return AGGREGATES.find((aggregate) => aggregate.kind === kind);
}
