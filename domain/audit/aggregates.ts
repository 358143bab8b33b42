import { account } from "../account/account.ts";
import { houseAggregate } from "../books/house.ts";
import type { Games } from "../games/games.ts";
import { switchesAggregate } from "../games/switches.ts";
import { packageRound } from "../packaged/round.ts";
import { packageTable } from "../packaged/table.ts";
import { platformAggregate } from "../platform.ts";
import type { AnyAggregate } from "../stream.ts";

/** Every kind of stream. `reconcile` reports one that is not listed here. */
export const aggregatesOf = (games: Games): AnyAggregate[] => [
  account,
  houseAggregate,
  switchesAggregate,
  platformAggregate,
  // The games of all packages share two kinds.
  ...new Set([...games.all.flatMap((game) => [game.venue, game.round]), packageTable, packageRound]),
];
