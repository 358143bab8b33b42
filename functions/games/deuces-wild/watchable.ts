import { machineIdOf } from "../../../domain/games/deuces-wild/game.ts";
import type { Watchable } from "../../core/game.ts";

export const deucesWildWatchable: Watchable = {
  topicAt: async (_runtime, wallet, path) => (path === "/v1/deuces-wild/machine" ? machineIdOf(wallet) : null),
};
