import type { Command } from "commander";
import type { CliGames } from "../games/game.ts";
import { countUpTo, jsonOption } from "../options.ts";

export function addPackageCommands(program: Command, games: CliGames): void {
  const builtIn = games.all.map(({ id }) => id);
  program
    .command("new-game")
    .description("Write a small, complete game as a package, to make your own from")
    .argument("<dir>", "a new folder, which the game is named after")
    .addOption(jsonOption())
    .action(async (folder, options) => (await import("../packages/new-game.ts")).newGame(folder, builtIn, options));

  program
    .command("check-game")
    .description("Play a game's package at random, alone and on a real server, and name any fault")
    .argument("<path>", "its folder, its file, or the name that it is installed under")
    .option("--rounds <n>", "how many to compare its stated return with", countUpTo(1_000_000_000), 100_000)
    .option("--seed <text>", "repeat a run (default: a new seed, which is printed with a fault)")
    .addOption(jsonOption())
    .action(async (path, options) => (await import("../packages/check-game.ts")).checkGame(path, options));
}
