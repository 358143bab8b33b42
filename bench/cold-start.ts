import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { bundle } from "../infra/bundle.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { median, report } from "./measure.ts";

const STARTS = 41;
const ENTRIES = { empty: "./empty-handler.ts", play: "../functions/play/handler.ts" } as const;

/** Importing sends nothing. The endpoint and credentials make sure that it could not. */
const ENVIRONMENT = {
  AWS_REGION: "local",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  AWS_ACCESS_KEY_ID: "local",
  AWS_SECRET_ACCESS_KEY: "local",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  EVENTS_TABLE: "events",
  STATE_TABLE: "state",
  CROUPIER_CONFIG: "{}",
};

function importMs(folder: string): number {
  const file = JSON.stringify(pathToFileURL(join(folder, "index.mjs")));
  const script = `const start = performance.now(); await import(${file}); console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { env: ENVIRONMENT }));
}

export async function run(): Promise<void> {
  const folder = scratchFolder();
  for (const [name, entry] of Object.entries(ENTRIES))
    bundle(fileURLToPath(new URL(entry, import.meta.url)), join(folder, name));
  const pairs = Array.from({ length: STARTS }, () => ({
    empty: importMs(join(folder, "empty")),
    play: importMs(join(folder, "play")),
  }));
  rmSync(folder, { recursive: true });

  const [empty, play] = [median(pairs.map((pair) => pair.empty)), median(pairs.map((pair) => pair.play))];
  console.log(
    `Cold import, median of ${STARTS} new processes: empty bundle ${empty.toFixed(0)} ms, play function ${play.toFixed(0)} ms`,
  );
  report("play / empty", median(pairs.map((pair) => pair.play / pair.empty)), { atMost: 1.3 });
}
