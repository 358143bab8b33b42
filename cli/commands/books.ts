import { Argument, type Command, Option } from "commander";
import { EXPORT_FORMATS, EXPORT_KINDS } from "../../domain/books/export-terms.ts";
import { withServerOptions, withTableOptions } from "../options.ts";

export function addBooksCommands(program: Command): void {
  const exportCommand = program
    .command("export")
    .description("export the books of some days, with a signed manifest")
    .addArgument(new Argument("<kind>", "what to export").choices(EXPORT_KINDS))
    .option("--from <day>", "the first day, as 2026-03-01 (player-data needs no days)")
    .option("--to <day>", "the last day, included")
    .addOption(
      new Option("--format <format>", "the files' format (default: csv, or jsonl for player-data)").choices(
        EXPORT_FORMATS,
      ),
    )
    .option("--currency <code>", "only this currency (default: all but play money)")
    .option("--player <id>", "only this player")
    .option("--platform <name>", "only this platform's players")
    .option("--reason <text>", "why, for the record of significant events")
    .requiredOption("--out <dir>", "the folder for the files and manifest.json")
    .action(async (kind, options) => (await import("../books/export.ts")).exportBooks(kind, options));
  withServerOptions(exportCommand);

  const rebuildCommand = program
    .command("rebuild")
    .description("make the projections again from the events, while play goes on")
    .option("--time-zone <zone>", "change the books' time zone, cutting every day anew, final ones too")
    .action(async (options) => (await import("../books/rebuild.ts")).rebuildBooks(options));
  withTableOptions(rebuildCommand);
}
