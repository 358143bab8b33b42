import { type Command, InvalidArgumentError, Option } from "commander";
import { dataOption, jsonOption, withTableOptions } from "../options.ts";

function pastTime(text: string): number {
  const at = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*(Z|[+-]\d\d:?\d\d)$/.test(text) ? Date.parse(text) : Number.NaN;
  if (at <= Date.now()) return at;
  throw new InvalidArgumentError("Give a time in the past with its zone, as 2026-03-10T12:00:00Z.");
}

function utcDay(text: string): number {
  const at = Date.parse(`${text}T00:00:00Z`);
  if (at >= 0 && new Date(at).toISOString().startsWith(`${text}T`)) return at;
  throw new InvalidArgumentError("Give a day, as 2026-03-10.");
}

function addArchiveCommands(program: Command): void {
  const archive = program.command("archive").description("hold a deployed stack's archive against its events table");
  const descriptions = {
    check: "look in the archive for every commit",
    backfill: "add the commits that the archive lacks",
  };
  for (const [name, description] of Object.entries(descriptions)) {
    archive
      .command(name)
      .description(description)
      .requiredOption("--aws", "use your AWS credentials and the functions' environment variables")
      .option("--from <day>", "the first UTC day (default: all days)", utcDay)
      .option("--to <day>", "the last UTC day (default: today)", utcDay)
      .addOption(jsonOption())
      .action(async (options) =>
        (await import("../operations/archive.ts")).runArchiveCheck(options, name === "backfill"),
      );
  }
}

export function addOperationsCommands(program: Command): void {
  withTableOptions(program.command("after-restore"))
    .description("after restoring a backup: mend cut transactions, void open rounds and replace every waiting seed")
    .option("--restored-to <time>", "the restore point, which spares examining older streams", pastTime)
    .option("--start-over", "do not go on with an unfinished run")
    .addOption(
      new Option(
        "--moved",
        "the data was only moved, and nothing was played on the original since: let it play as it is",
      ).conflicts(["restoredTo", "startOver"]),
    )
    .action(async (options) => (await import("../operations/after-restore.ts")).runAfterRestore(options));

  addArchiveCommands(program);

  program
    .command("rotate-keys")
    .description("add a new sealing key and session key, keeping open rounds and live tokens good")
    .addOption(dataOption())
    .addOption(
      new Option("--aws", "rotate a deployed stack's, named by SEALING_SECRET and SESSION_SECRET").conflicts("data"),
    )
    .option("--revoke-sessions", "after a leak: drop the old session keys, which ends every player's session")
    .addOption(jsonOption())
    .action(async (options) => (await import("../operations/rotate-keys.ts")).rotateKeys(options));
}
