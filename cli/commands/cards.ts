import { type Command, Option } from "commander";

export function addCardCommands(program: Command): void {
  program
    .command("hand")
    .description("Rank 5 to 7 cards, or a hand per line of standard input")
    .argument("[cards...]", "such as As Kd 10h 7c 2s")
    .addOption(
      new Option("--game <game>", "whose ranking to use")
        .choices(["holdem", "holdem-bonus", "deuces-wild"])
        .default("holdem"),
    )
    .option("--json", "print a line of JSON for each hand")
    .action(async (cards, options) => (await import("../odds/hand.ts")).hand(cards, options));
}
