import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { CONFIG_FILE } from "../functions/lambda-runtime.ts";
import { awsHome, markHome } from "../functions/store/home.ts";
import { bundle } from "../infra/bundle.ts";
import { startAwsStandIn } from "../test/infra/aws-stand-in.ts";
import { startBackend } from "../test/support/backend.ts";
import { filesIn, LIST_LOADS } from "../test/support/loads.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { median, report } from "./measure.ts";

const STARTS = 31;
const ENTRIES = { empty: "./empty-handler.ts", play: "../functions/handlers/play.ts" } as const;
const FIRST_COMMANDS = {
  "Deuces Wild": { path: "/v1/deuces-wild/machine/insertCoins", body: { amount: 1 } },
  "Hold'em": { path: "/v1/holdem/tables/{id}/placeAnte", body: { ante: 1000 } },
} as const;

/** Lambda's Node 24, if .ci/install-lambda-tools has fetched it. */
function lambdaNode(): string {
  const { CROUPIER_LAMBDA_TOOLS: tools, XDG_CACHE_HOME: cache = join(homedir(), ".cache") } = process.env;
  const node = join(tools ?? join(cache, "croupier/lambda-tools"), "node/bin/node");
  if (existsSync(node)) return node;
  console.log("The targets of a cold start are for Node 24, which .ci/install-lambda-tools fetches.");
  return process.execPath;
}

/** Milliseconds from the start of the import, and the status of the answer if there was an event. */
type Start = (
  name: keyof typeof ENTRIES,
  event?: object,
  moreEnv?: NodeJS.ProcessEnv,
) => Promise<{ ms: number; status?: number; stderr: string }>;

function starter(node: string, folder: string, env: NodeJS.ProcessEnv): Start {
  for (const [name, entry] of Object.entries(ENTRIES))
    bundle(fileURLToPath(new URL(entry, import.meta.url)), join(folder, name));
  return async (name, event, moreEnv) => {
    const script = `
      const [event, start] = [${JSON.stringify(event)}, performance.now()];
      const { handler } = await import(${JSON.stringify(pathToFileURL(join(folder, name, "index.mjs")))});
      const answer = event && (await handler(event, {}));
      const ms = performance.now() - start;
      console.log(JSON.stringify({ ms, status: answer?.statusCode ?? answer?.$metadata.httpStatusCode }));`;
    const args = ["--input-type=module", "-e", script];
    const { stdout, stderr } = await promisify(execFile)(node, args, { env: { ...env, ...moreEnv } });
    return { ...JSON.parse(stdout.trim().split("\n").at(-1) ?? ""), stderr };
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
  // As in a deployed stack, where the mark costs a first command two more requests.
  await markHome(db, awsHome(db));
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
  const node = lambdaNode();
  const start = starter(node, folder, {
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

  const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  console.log(`A cold start with a first command, median ms of ${STARTS} new processes of Node ${version}`);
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
    console.log(
      `  ${game}: ${ours} up to the first read (empty ${empty}), ${answered} to the answer (empty ${emptyRead})`,
    );
    const toEmpty = (at: number): number => median(laps.map((lap) => lap[at] / lap[at - 1]));
    report(`${game}, up to the first read / the empty bundle`, toEmpty(1), { atMost: 1.3 });
    report(`${game}, to the answer / the empty bundle's`, toEmpty(3), { atMost: 1.6 });
    const { stderr } = await start("play", eventOf(command, (await backend.player()).token), LIST_LOADS);
    report(`${game}, files loaded`, filesIn(stderr).filter((file) => file.includes(folder)).length, { atMost: 10 });
  }
  aws.close();
  await backend.stop();
  rmSync(folder, { recursive: true });
}
