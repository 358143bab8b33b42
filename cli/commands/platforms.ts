import { type Command, InvalidArgumentError } from "commander";
import { countUpTo, withServerOptions } from "../options.ts";

function version(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

export function addPlatformCommands(program: Command): void {
  const platform = program.command("platform").description("List, add, change or suspend casinos while others play");
  const work = () => import("../staff/platforms.ts");
  const about = (name: string, description: string): Command =>
    withServerOptions(platform.command(name)).description(description).argument("<name>", "the platform");
  const change = (name: string, description: string): Command =>
    about(name, description).requiredOption("--reason <text>", "why, for the record");

  withServerOptions(platform.command("list"))
    .description("List the platforms, with their health")
    .action(async (options) => (await work()).list(options));
  about("show", "Print a platform's settings, as a file that `configure` takes").action(async (name, options) =>
    (await work()).show(name, options),
  );
  about("connection", "Print what to send to the casino: our addresses and our key").action(async (name, options) =>
    (await work()).connection(name, options),
  );
  about("changes", "List the changes to a platform, newest first")
    .option("--limit <n>", "list at most so many", countUpTo(200), 50)
    .action(async (name, options) => (await work()).changes(name, options));
  change("configure", "Make a platform, or replace its settings")
    .argument("<file>", "its settings, as JSON")
    .option("--if-version <n>", "only if its settings are at this version, which is 0 for a new one", version)
    .action(async (name, file, options) => (await work()).configure(name, file, options));
  change("suspend", "Refuse its launches and new rounds").action(async (name, options) =>
    (await work()).setSuspension("suspend", name, options),
  );
  change("resume", "Lift its suspension").action(async (name, options) =>
    (await work()).setSuspension("resume", name, options),
  );
  change("secret", "Set the secret that it shares with us, read from standard input").action(async (name, options) =>
    (await work()).setSecret(name, options),
  );
}
