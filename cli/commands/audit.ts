import { type Command, InvalidArgumentError, Option } from "commander";
import type { CliGames } from "../games/game.ts";
import { apiUrl, countUpTo, jsonOption, withServerOptions, withTableOptions } from "../options.ts";

const MAX_ROUNDS = 10_000;
const MAX_VERSION = 1_000_000;
const POLICY = ["--policy <file>", "a tlog-policy file: fail unless its quorum of witnesses has cosigned"] as const;

function hash(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError("Give the 64 hexadecimal digits of the round's `hash`.");
}

/** Ids are pasted from e-mails, with what surrounds them. */
function roundId(text: string): string {
  const id = text.trim().toLowerCase();
  if (/^[\w-]+$/.test(id)) return id;
  throw new InvalidArgumentError("A round's id has only letters, digits and a hyphen. `croupier rounds` lists them.");
}

function playerId(text: string): string {
  if (!/^\.{0,2}$/.test(text)) return text;
  throw new InvalidArgumentError("Give a player's id. An empty one, or only one or two dots, cannot go in a URL.");
}

export function addAuditCommands(program: Command, games: CliGames): void {
  const aboutRound = (name: string): Command =>
    withServerOptions(program.command(name)).argument("<round>", "the round's id", roundId);

  withServerOptions(program.command("rounds"))
    .description("Find a player's rounds, newest first")
    .requiredOption("--player <id>", "the operator's id for the player", playerId)
    .option("--from <time>", "a day, or a time with an offset, such as 2026-03-29T20:30+02:00")
    .option("--to <time>", "likewise, and included")
    .option("--game <game>", games.all.map(({ id }) => id).join(" or "), (text) => games.named(text)?.id ?? text)
    .option("--status <status>", "betting, playing, settled, voided or cancelled")
    .option("--currency <code>", "only this wallet's")
    .option("--limit <n>", "list at most so many", countUpTo(MAX_ROUNDS), 200)
    .option("--time-zone <zone>", "the zone of days (default: the books') and of times shown (default: UTC)")
    .action(async (options) => (await import("../audit/rounds.ts")).rounds(await games.rules(), options));

  aboutRound("replay")
    .description("Print a round as a timeline, with its verification")
    .addOption(
      new Option("--player <id>", "write it for this player: no other player, staff name or note").conflicts("json"),
    )
    .option("--time-zone <zone>", "show times in this zone", "UTC")
    .action(async (id, options) => (await import("../audit/replay.ts")).replay(await games.rules(), id, options));

  withServerOptions(program.command("transactions"))
    .description("Find a round by a casino's transaction id, and list its transactions")
    .argument("<id>", "a transaction's id, or the round's", roundId)
    .option("--time-zone <zone>", "show times in this zone", "UTC")
    .action(async (id, options) => (await import("../audit/transactions.ts")).transactions(id, options));

  aboutRound("evidence")
    .description("Save a finished round's evidence file")
    .option("--out <file>", "where, or - for standard output (default: <round>.json)")
    .option("--player <id>", "this player's copy, which names no one else")
    .action(async (id, options) => (await import("../audit/evidence.ts")).saveEvidence(id, options));

  program
    .command("verify")
    .description("Check an evidence file or an export's manifest, with no server")
    .argument("<file>", "the JSON file, or - for standard input")
    .option("--game <path>", "the package of the round's game, if it is not a built-in one")
    .option("--hash <hash>", "evidence: a hash that the round was shown with, which must be in its chain", hash)
    .option("--key <key>", "evidence: the log's verifier key. Manifest: the operator's public key")
    .option(...POLICY)
    .addOption(jsonOption())
    .action(async (file, options) => (await import("../audit/verify.ts")).verify(await games.rules(), file, options));

  aboutRound("void")
    .description("Void a live or settled round: return every stake and take back every payout")
    .requiredOption("--reason <text>", "why, for the record")
    .option(
      "--seen <version>",
      "the round's version that `replay` showed (default: as it is read now)",
      countUpTo(MAX_VERSION),
    )
    .action(async (id, options) => (await import("../audit/void.ts")).voidRound(await games.rules(), id, options));

  withTableOptions(program.command("reconcile"))
    .description("Prove the books and the log from the events, and name each difference")
    .option("--checkpoint <file>", "also prove that the log extends this checkpoint, which someone kept")
    .option(...POLICY)
    .action(async (options) => (await import("../audit/reconcile.ts")).reconcileTables(options));

  program
    .command("watch")
    .description("Prove that an operator's log has only grown since the last time, and keep its checkpoint")
    .addOption(new Option("--url <url>", "the API").env("CROUPIER_URL").argParser(apiUrl).makeOptionMandatory())
    .option("--key <key>", "the log's verifier key, or a file that holds it (default: the policy's logs)")
    .option(...POLICY)
    .requiredOption("--checkpoint <file>", "the checkpoint from last time, if there is one. It is replaced by today's")
    .option("--token <jwt>", "a staff token, for a log that is not public")
    .addOption(jsonOption())
    .action(async (options) => (await import("../log/watch.ts")).watch(options));
}
