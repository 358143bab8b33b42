import { deucesWild } from "./deuces-wild/game.ts";
import type { CliGames } from "./game.ts";
import { holdem } from "./holdem-bonus/game.ts";

const all = [holdem, deucesWild];

export const CLI_GAMES: CliGames = {
  all,
  named: (name) => all.find(({ id, alias }) => name === id || name === alias),
  rules: async () => (await import("../../domain/games/built-in.ts")).BUILT_IN_GAMES,
};
