import { BUILT_IN } from "../../functions/games/built-in.ts";
import { createSystem } from "../../functions/system.ts";

export const system = createSystem({ games: BUILT_IN });
export const { playRoutes, backofficeRoutes, watchable: WATCHABLE } = system;
