import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { EXPORT_FORMATS, EXPORT_KINDS } from "../../domain/books/export-terms.ts";
import type { ExportOptions } from "../books/export.ts";
import type { RebuildOptions } from "../books/rebuild.ts";
import { withServerOptions, withTableOptions } from "../options.ts";

function timeZone(text: string): string {
  try {
    new Intl.DateTimeFormat("en", { timeZone: text });
    return text;
  } catch {
    throw new InvalidArgumentError("It must be an IANA time zone, such as Europe/Malta.");
  }
}

export function addBooksCommands(program: Command): void {
  withServerOptions(
    program
      .command("export")
      .description("export the books of some days, with a signed manifest")
      .addArgument(new Argument("<kind>", "what to export").choices(EXPORT_KINDS))
      .requiredOption("--from <day>", "the first day, as 2026-03-01")
      .requiredOption("--to <day>", "the last day, included")
      .addOption(new Option("--format <format>", "the files' format").choices(EXPORT_FORMATS).default("csv"))
      .option("--currency <code>", "only this currency (default: all but play money)")
      .option("--player <id>", "only this player")
      .option("--reason <text>", "why, for the record of significant events")
      .requiredOption("--out <dir>", "the folder for the files and manifest.json"),
  ).action(async (kind: string, options: ExportOptions) =>
    (await import("../books/export.ts")).exportBooks(kind, options),
  );

  withTableOptions(
    program
      .command("rebuild")
      .description("make the projections again from the events, while play goes on")
      .option("--time-zone <zone>", "change the books' time zone, cutting every day anew, final ones too", timeZone),
  ).action(async (options: RebuildOptions) => (await import("../books/rebuild.ts")).rebuildBooks(options));
}
