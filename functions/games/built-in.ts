import { deucesWild } from "../../domain/games/deuces-wild/entry.ts";
import { holdem } from "../../domain/games/holdem-bonus/entry.ts";
import type { ServedGame } from "../core/game.ts";
import { deucesWildRoutes } from "./deuces-wild/routes.ts";
import { deucesWildWatchable } from "./deuces-wild/watchable.ts";
import { holdemRoutes } from "./holdem-bonus/routes.ts";
import { openPlayMoneyTable } from "./holdem-bonus/staff-commands.ts";
import { tableRoutes } from "./holdem-bonus/staff-routes.ts";
import { holdemWatchable } from "./holdem-bonus/watchable.ts";

export const BUILT_IN: readonly ServedGame[] = [
  {
    rules: holdem,
    player: holdemRoutes,
    staff: tableRoutes,
    watchable: holdemWatchable,
    openDemo: openPlayMoneyTable,
  },
  { rules: deucesWild, player: deucesWildRoutes, watchable: deucesWildWatchable },
];
