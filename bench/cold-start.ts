import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { CONFIG_FILE } from "../functions/lambda-runtime.ts";
import { bundle } from "../infra/bundle.ts";
import { startAwsStandIn } from "../test/infra/aws-stand-in.ts";
import { startBackend } from "../test/support/backend.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { median, report } from "./measure.ts";

const STARTS = 31;
const ENTRIES = { empty: "./empty-handler.ts", play: "../functions/handlers/play.ts" } as const;
const FIRST_COMMANDS = {
  "Deuces Wild": { path: "/v1/deuces-wild/machine/insertCoins", body: { amount: 1 } },
  "Hold'em": { path: "/v1/holdem/tables/{id}/placeAnte", body: { ante: 1000 } },
} as const;

/** Milliseconds from the start of the import, and the status of the answer if there was an event. */
type Start = (name: keyof typeof ENTRIES, event?: object) => Promise<{ ms: number; status?: number }>;

function starter(folder: string, env: NodeJS.ProcessEnv): Start {
  for (const [name, entry] of Object.entries(ENTRIES))
    bundle(fileURLToPath(new URL(entry, import.meta.url)), join(folder, name));
  return async (name, event) => {
    const script = `
      const [event, start] = [${JSON.stringify(event)}, performance.now()];
      const { handler } = await import(${JSON.stringify(pathToFileURL(join(folder, name, "index.mjs")))});
      const answer = event && (await handler(event, {}));
      const ms = performance.now() - start;
      console.log(JSON.stringify({ ms, status: answer?.statusCode ?? answer?.$metadata.httpStatusCode }));`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { env });
    return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  };
}

const eventOf = ({ path, body }: { path: string; body: object }, token?: string): object => ({
  routeKey: `POST ${path}`,
  pathParameters: path.includes("{id}") ? { id: "heads-up" } : undefined,
  headers: { authorization: token && `Bearer ${token}` },
  body: JSON.stringify(body),
  requestContext: { http: { method: "POST" }, timeEpoch: Date.now() },
});

export async function run(): Promise<void> {
  const folder = scratchFolder();
  const backend = await startBackend({ sockets: false, start: Date.now() });
  const { keys, db, runtime } = backend;
  const secrets: Record<string, string> = {
    session: JSON.stringify(keys.session),
    sealing: JSON.stringify(keys.sealing),
    state: keys.exports,
  };
  const aws = await startAwsStandIn({
    engine: backend.endpoint,
    secrets: { GetSecretValue: ({ SecretId }: { SecretId: string }) => ({ SecretString: secrets[SecretId] }) },
    allows: () => true,
  });
  const start = starter(folder, {
    ...aws.environmentOf("play"),
    EVENTS_TABLE: db.tables.events,
    STATE_TABLE: db.tables.state,
    SESSION_SECRET: "session",
    SEALING_SECRET: "sealing",
    STATE_SECRET: "state",
    POWERTOOLS_LOG_LEVEL: "SILENT",
  });
  writeFileSync(join(folder, "play", CONFIG_FILE), JSON.stringify(runtime.config));
  async function time(status: number | undefined, ...what: Parameters<Start>): Promise<number> {
    const started = await start(...what);
    assert.equal(started.status, status);
    return started.ms;
  }

  const lines: string[] = [];
  const gated = new Map<string, number>();
  for (const [game, command] of Object.entries(FIRST_COMMANDS)) {
    const laps: number[][] = [];
    for (let lap = 0; lap < STARTS; lap++) {
      const { token } = await backend.player();
      laps.push([
        await time(undefined, "empty"),
        // Without a token it loads the route's code, and refuses where it would first read.
        await time(401, "play", eventOf(command)),
        await time(200, "empty", { pk: "none", sk: "-" }),
        await time(200, "play", eventOf(command, token)),
      ]);
    }
    const [empty, ours, emptyRead, answered] = [0, 1, 2, 3].map((at) => median(laps.map((lap) => lap[at])).toFixed(0));
    lines.push(
      `  ${game}: ${ours} up to the first read (empty ${empty}), ${answered} to the answer (empty ${emptyRead})`,
    );
    gated.set(game, median(laps.map(([yardstick, play]) => play / yardstick)));
  }
  aws.close();
  await backend.stop();
  rmSync(folder, { recursive: true });

  console.log([`A cold start with a first command, median ms of ${STARTS} new processes`, ...lines].join("\n"));
  for (const [game, ratio] of gated) report(`${game}, up to the first read / the empty bundle`, ratio, { atMost: 1.3 });
}
