import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { parseCards } from "../../domain/cards/parse.ts";
import { present } from "../../domain/invariant.ts";
import { misused, refusingBadInput } from "../exit.ts";
import type { CliGame, CliGames, OddsCommand } from "../games/game.ts";
import { countUpTo } from "../options.ts";

const MAX_REPEATS = 1_000_000_000;

/** Refuses the flags of another game, which this one would ignore. */
function chosenGame(games: CliGames, name: string, options: object): CliGame {
  const game = present(games.named(name) ?? games.all.find(({ sideBets }) => sideBets.includes(name)), name);
  for (const { id, flags } of games.all) {
    if (id === game.id || !flags.some(({ option }) => option.attributeName() in options)) continue;
    const names = flags.map(({ option }) => option.long);
    throw misused(`${names.join(" and ")} ${names.length === 1 ? "is" : "are"} for ${id} only`);
  }
  return game;
}

function oddsCommand(program: Command, games: CliGames, name: OddsCommand, sideBets: string[] = []): Command {
  const choices = [...games.all.map(({ id }) => id).sort(), ...sideBets];
  const game = new Argument("<game>", choices.join(", ")).argParser((text) => {
    if (games.named(text) || sideBets.includes(text)) return text;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  });
  const command = program
    .command(name)
    .addArgument(game)
    .option("--rules <name>", "a rules version or pay table, or heads-up or multiplayer (default: the standard game)");
  for (const { option, commands } of games.all.flatMap(({ flags }) => flags))
    if (commands.includes(name)) command.addOption(option);
  return command.option("--json", "print JSON");
}

export function addCardCommands(program: Command, games: CliGames): void {
  const names = games.all.flatMap(({ id, alias }) => (alias ? [alias, id] : [id]));
  const sideBets = games.all.flatMap((game) => game.sideBets);
  program
    .command("hand")
    .description("Rank 5 to 7 cards, or a hand per line of standard input")
    .argument("[cards...]", "such as As Kd 10h 7c 2s")
    .addOption(new Option("--game <game>", "whose ranking to use").choices(names).default(names[0]))
    .option("--json", "print a line of JSON for each hand")
    .action(async (words, { game, json }) =>
      (await import("../odds/hand.ts")).hand(chosenGame(games, game, {}), words, json),
    );

  oddsCommand(program, games, "rtp", sideBets)
    .description("Compute a game's exact return and variance")
    .action(async (name, options) => (await chosenGame(games, name, options).odds()).rtp(options, name));

  oddsCommand(program, games, "advise")
    .description("Give the exact value of each choice, best first")
    .argument("<cards...>", "the five dealt, or two hole cards and then a board of 0, 3 or 4")
    .action(async (name, words, options) => {
      const { advise } = await chosenGame(games, name, options).odds();
      refusingBadInput(() => advise(options, parseCards(words.join(" "))));
    });

  oddsCommand(program, games, "simulate")
    .description("Play rounds with best play through the real rules and shuffle")
    .option("--rounds <n>", "how many", countUpTo(MAX_REPEATS), 100_000)
    .option("--seed <text>", "repeat a run (default: a new seed, which is printed)")
    .action(async (name, options) =>
      (await import("../odds/simulate.ts")).simulate(await games.rules(), chosenGame(games, name, options), options),
    );

  program
    .command("rng-test")
    .description("Test the shuffle for bias, or write its raw output for a test lab")
    .option("--shuffles <n>", "how many", countUpTo(MAX_REPEATS), 100_000)
    .option("--seed <text>", "repeat a run (default: server seeds from the system, as in real play)")
    .addOption(
      new Option("--raw [form]", "test nothing, and write a deck per line or 64 bytes per shuffle").choices([
        "decks",
        "bytes",
      ]),
    )
    .addOption(
      new Option("--input <file>", "test these decks, one per line (- for standard input)").conflicts([
        "shuffles",
        "seed",
        "raw",
      ]),
    )
    .option("--json", "print JSON")
    .action(async (options) => (await import("../odds/rng-test.ts")).rngTest(options));
}
