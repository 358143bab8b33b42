import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { REPORT_PERIODS } from "../../domain/books/period-names.ts";
import type { CliGames } from "../games/game.ts";
import { countUpTo, dataOption, jsonOption, withServerOptions } from "../options.ts";

const MAX_LISTED = 10_000;

const gameOption = (games: CliGames, description: string): Option =>
  new Option("--game <game>", `${description}: ${games.all.map(({ id }) => id).join(" or ")}`).argParser(
    (name) => games.named(name)?.id ?? name,
  );

function signedAmount(text: string): number {
  if (/^[-+]?\d{1,13}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give whole minor units, as 1250 or -1250 for 12.50.");
}

const listing = (program: Command, name: string): Command =>
  withServerOptions(program.command(name))
    .option("--from <when>", "a day, or a time with an offset")
    .option("--to <when>", "the same, included")
    .option("--currency <code>", "only this currency")
    .option("--platform <name>", "only this platform's players")
    .option("--limit <n>", "list at most so many", countUpTo(MAX_LISTED), 50);

const withReason = (command: Command): Command =>
  withServerOptions(command).requiredOption("--reason <text>", "why, for the record");

function addReadingCommands(program: Command, games: CliGames): void {
  withServerOptions(program.command("report"))
    .description("Print a report of the books")
    .addArgument(new Argument("<report>", "which").choices(["daily", "games", "rtp"]))
    .requiredOption("--currency <code>", "of this currency")
    .option("--day <day>", "one day, as 2026-03-29")
    .option("--from <day>", "the first day")
    .option("--to <day>", "the last day, included")
    .addOption(new Option("--period <period>", "in place of days").choices(REPORT_PERIODS))
    .option("--platform <name>", "only this platform's players")
    .addOption(new Option("--csv", "print for a spreadsheet").conflicts("json"))
    .action(async (name, options) => (await import("../staff/report.ts")).report(name, options));

  withServerOptions(program.command("statement"))
    .description("Print a platform's statement of a month, or the totals of all platforms")
    .argument("[platform]", "whose")
    .option("--month <month>", "as 2027-03 (default: the current one)")
    .addOption(new Option("--csv", "print for a spreadsheet").conflicts("json"))
    .action(async (platform, options) => (await import("../staff/statement.ts")).printStatement(platform, options));

  listing(program, "all-rounds")
    .description("List the rounds of all players: the open ones, and then the others by their end")
    .option("--status <status>", "open, betting, playing, settled, voided or cancelled")
    .addOption(gameOption(games, "only this game"))
    .option("--table <id>", "only this table's")
    .action(async (options) => (await import("../staff/lists.ts")).allRounds(options));

  listing(program, "events")
    .description("List significant events, newest first")
    .option("--type <type>", "only this type, as large-win")
    .option("--by <id>", "only what this member of staff did")
    .option("--player <id>", "only this player's")
    .action(async (options) => (await import("../staff/lists.ts")).significantEvents(options));
}

function addPlayerCommands(program: Command): void {
  const player = program.command("player").description("Look a player up, or act on one");
  const work = () => import("../staff/player.ts");
  const act = (name: string, description: string): Command =>
    withReason(player.command(name))
      .description(description)
      .argument("<id>", "the player")
      .option("--unknown", "do it even though this id has no wallet");

  withServerOptions(player.command("show"))
    .description("Print a player's wallets, limits, exclusion and open rounds")
    .argument("<id>", "the player")
    .action(async (id, options) => (await work()).show(id, options));
  act("suspend", "Stop a player from betting and depositing").action(async (id, options) =>
    (await work()).suspend(id, options),
  );
  act("reinstate", "Lift a suspension. An exclusion stays").action(async (id, options) =>
    (await work()).reinstate(id, options),
  );
  act("exclude", "Exclude a player. It cannot be undone")
    .addOption(new Option("--days <n>", "for so many days").argParser(countUpTo(36_500)).conflicts("forGood"))
    .option("--for-good", "without an end")
    .action(async (id, options) => (await work()).exclude(id, options));
  act("adjust", "Correct a balance")
    .requiredOption("--currency <code>", "the wallet")
    .requiredOption("--amount <n>", "in minor units, with a minus to take money", signedAmount)
    .requiredOption("--reference <text>", "your id for it. A repeat with the same one books nothing")
    .action(async (id, options) => (await work()).adjust(id, options));
  act("close-sessions", "End a wallet's sessions, and empty its meter")
    .requiredOption("--currency <code>", "the wallet")
    .action(async (id, options) => (await work()).closeSessions(id, options));
}

function addFreeRoundsCommands(program: Command, games: CliGames): void {
  const freeRounds = program.command("free-rounds").description("Grant, list or cancel a player's free rounds");
  const work = () => import("../staff/free-rounds.ts");
  withReason(freeRounds.command("grant"))
    .description("Grant free rounds to a transfer wallet")
    .argument("<id>", "the player")
    .requiredOption("--currency <code>", "the wallet")
    .addOption(gameOption(games, "one that is played with a single stake").makeOptionMandatory())
    .requiredOption("--count <n>", "how many rounds", countUpTo(10_000))
    .requiredOption("--stake <n>", "of each round, in minor units", signedAmount)
    .requiredOption("--expires <time>", "with its zone, as 2027-03-31T22:00:00Z")
    .requiredOption("--reference <text>", "your id for it. A repeat with the same one grants nothing")
    .option("--unknown", "do it even though this id has no wallet")
    .action(async (id, options) => (await work()).grant(id, options));
  withServerOptions(freeRounds.command("list"))
    .description("List a player's unfinished grants")
    .argument("<id>", "the player")
    .action(async (id, options) => (await work()).list(id, options));
  withReason(freeRounds.command("cancel"))
    .description("Take away the rounds that are left. A hand in play finishes")
    .argument("<grant>", "the grant's id")
    .action(async (id, options) => (await work()).cancel(id, options));
}

function addFloorCommands(program: Command, games: CliGames): void {
  withReason(program.command("play"))
    .description("Switch all games, or one, off or on. Open rounds can be finished")
    .addArgument(new Argument("<action>", "which way").choices(["disable", "enable"]))
    .addOption(gameOption(games, "only this game"))
    .action(async (action, options) => (await import("../staff/floor.ts")).switchPlay(action, options));

  withReason(program.command("table").description("Act on a shared table").command("close"))
    .description("Close a table. Its round in play finishes")
    .argument("<id>", "the table")
    .action(async (id, options) => (await import("../staff/floor.ts")).closeTable(id, options));
}

function addSoftwareCommands(program: Command): void {
  program
    .command("fingerprint")
    .description("Hash this installation's programs and settings, and hold them against the approved ones")
    .option("--config <file>", "the JSON config (default: the one that --data was last served with)")
    .addOption(dataOption())
    .addOption(new Option("--files", "print the list whose SHA-256 is the digest").conflicts(["json", "settings"]))
    .addOption(new Option("--settings", "print the text whose SHA-256 is the settings' digest").conflicts("json"))
    .addOption(jsonOption())
    .action(async (options) => (await import("../staff/software.ts")).fingerprint(options));

  withServerOptions(program.command("software"))
    .description("Have a server check its programs and settings, and record a failure")
    .action(async (options) => (await import("../staff/software.ts")).checkServer(options));
}

export function addStaffCommands(program: Command, games: CliGames): void {
  addReadingCommands(program, games);
  addPlayerCommands(program);
  addFreeRoundsCommands(program, games);
  addFloorCommands(program, games);
  addSoftwareCommands(program);
}
