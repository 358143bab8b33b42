import { buffer } from "node:stream/consumers";
import type { PlatformChange } from "../../client/shapes.ts";
import { readConfigFile } from "../../functions/core/config/config-file.ts";
import { decodeText, NOT_UTF8 } from "../../functions/core/text.ts";
import { withServer } from "../connections/server.ts";
import { misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { columns, print } from "../output/print.ts";

type Options = ServerOptions & { reason: string };

export function list(options: ServerOptions): Promise<void> {
  return withServer(options, async (staff) => {
    const answer = await staff.platforms();
    const rows = answer.platforms.map(({ name, protocol, source, retired, suspended, health, pending, stuck }) => {
      const status = retired ? "retired" : suspended ? "suspended" : "open";
      return [name, protocol ?? "", source, status, health, String(pending), String(stuck)];
    });
    const headings = ["Name", "Protocol", "Source", "Status", "Health", "Pending", "Stuck"];
    print(options.json, answer, () =>
      rows.length > 0 ? columns([headings, ...rows], (column) => column > 4) : ["There are no platforms."],
    );
  });
}

export function show(name: string, options: ServerOptions): Promise<void> {
  return withServer(options, async (staff) => {
    const answer = await staff.platform(name);
    const { settings, version, source, suspended } = answer.platform;
    const origin = source === "api" ? `version ${version}` : "from the config";
    print(options.json, answer, () => [
      `// ${name}: ${origin}${suspended ? ", suspended" : ""}`,
      ...JSON.stringify(settings, null, 2).split("\n"),
    ]);
  });
}

export function connection(name: string, options: ServerOptions): Promise<void> {
  return withServer(options, async (staff) => {
    const answer = await staff.platformConnection(name);
    const keyLines = (heading: string, pem: string | undefined): string[] =>
      pem ? ["", heading, ...pem.trim().split("\n")] : [];
    const secretLine = answer.secretSetAt
      ? `The shared secret was set at ${answer.secretSetAt}`
      : `No shared secret is set, so every call is refused. Run: croupier platform secret ${name}`;
    print(options.json, answer, () => [
      `${name} calls us in the protocol ${answer.protocol}, at:`,
      ...answer.calls.map((url) => `  ${url}`),
      `Its pages frame the game from ${answer.gameOrigin}`,
      ...(answer.publicKey ? [] : [secretLine]),
      ...keyLines("Our key:", answer.publicKey),
      ...keyLines("Our next key:", answer.nextPublicKey),
    ]);
  });
}

function changeLines({ at, by, type, reason, before, after }: PlatformChange): string[] {
  const values = Object.entries(type === "platform-configured" && after ? after : {}).map(
    ([path, value]) => `  ${path}: ${before ? `${before[path] ?? "(not set)"} -> ` : ""}${value ?? "(not set)"}`,
  );
  return [`${at}  ${type.replace("platform-", "")} by ${by}: ${reason}`, ...values];
}

export function changes(name: string, options: ServerOptions & { limit: number }): Promise<void> {
  return withServer(options, async (staff) => {
    const page = await staff.platformChanges(name, { limit: options.limit });
    print(options.json, page, () =>
      page.items.length > 0 ? page.items.flatMap(changeLines) : [`Staff have not changed ${name}.`],
    );
  });
}

export function configure(name: string, file: string, options: Options & { ifVersion?: number }): Promise<void> {
  // The server checks them.
  const settings = readConfigFile(file, (json) => json as Record<string, unknown>);
  const terms = { settings, reason: options.reason, version: options.ifVersion };
  return withServer(options, async (staff) => {
    const answer = await staff.configurePlatform(name, terms);
    print(options.json, answer, () => [`The settings of ${name} are at version ${answer.platform.version}.`]);
  });
}

export function setSuspension(action: "suspend" | "resume", name: string, options: Options): Promise<void> {
  return withServer(options, async (staff) => {
    const answer = await staff[`${action}Platform`](name, { reason: options.reason });
    print(options.json, answer, () => [
      action === "suspend" ? `${name} is suspended. Its open rounds can be finished.` : `${name} can play again.`,
    ]);
  });
}

export async function setSecret(name: string, options: Options): Promise<void> {
  // As an argument, it would stay in the shell's history.
  if (process.stdin.isTTY) throw misused("Give the secret on standard input, as with `< secret.txt`.");
  const secret = decodeText(await buffer(process.stdin));
  if (secret === null) throw misused(`Cannot use the secret: ${NOT_UTF8}.`);
  await withServer(options, async (staff) => {
    const answer = await staff.setPlatformSecret(name, { secret, reason: options.reason });
    print(options.json, answer, () => [`The secret of ${name} is set. The one before, if any, verifies for a day.`]);
  });
}
