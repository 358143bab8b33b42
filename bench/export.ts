import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { parse } from "csv-parse";
import { build } from "esbuild";
import { verifyManifest } from "../cli/books/verify-manifest.ts";
import { type Day, endOfDay, startOfDay } from "../domain/calendar.ts";
import { fileKey } from "../functions/features/exports/storage.ts";
import { REQUIRE } from "../infra/bundle.ts";
import { startBackend } from "../test/support/backend.ts";
import { loadRecord } from "./export-record.ts";
import type { Assignment, Measured } from "./export-worker.ts";

const ROUNDS = 100_000;
const ZONE = "Europe/Malta";
/** Ten days, on the fourth of which the clocks go forward. */
const [FIRST, LAST] = ["2026-03-26", "2026-04-04"];
const MB = 1024 * 1024;
const MOST_BYTES = 256 * MB;
/** Ten times the rows may cost this much more memory. */
const MOST_GROWTH = 1.5;

type Backend = Awaited<ReturnType<typeof startBackend>>;

async function bundleWorker(folder: string): Promise<string> {
  const outfile = join(folder, "export-worker.mjs");
  await build({
    entryPoints: [fileURLToPath(new URL("export-worker.ts", import.meta.url))],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    banner: { js: REQUIRE },
  });
  return outfile;
}

async function exportUpTo({ staff, endpoint, folder, keys }: Backend, worker: string, to: Day) {
  const { id } = await staff.post("/admin/exports", { kind: "rounds", from: FIRST, to, format: "csv" });
  const assignment: Assignment = { endpoint, folder, secret: keys.exports, turnMs: 20_000 };
  const began = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [worker, JSON.stringify(assignment)]);
  const seconds = (performance.now() - began) / 1000;

  const path = join(folder, fileKey(id, "manifest.json"));
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  const { publicKey } = await staff.get("/admin/exports/public-key");
  assert.ok((await verifyManifest(path, manifest, publicKey)).ok, "The manifest does not verify");
  const roundIds: string[] = [];
  for (const { name } of manifest.files) {
    const rows = createReadStream(join(folder, fileKey(id, name))).pipe(parse({ bom: true, columns: true }));
    for await (const { roundId } of rows) roundIds.push(roundId);
  }
  const { turns, peakBytes }: Measured = JSON.parse(stdout);
  console.log(
    `  ${roundIds.length} rounds: ${seconds.toFixed(0)} s, ${turns} turns, peak memory ${(peakBytes / MB).toFixed(0)} MB`,
  );
  return { roundIds, peakBytes, totals: manifest.totals.EUR };
}

export async function run(): Promise<void> {
  console.log(`Export of ${ROUNDS} rounds, across a change of the clocks`);
  const backend = await startBackend({ config: { reportTimeZone: ZONE }, start: Date.parse("2026-05-01") });
  try {
    const worker = await bundleWorker(backend.folder);
    const period = { from: startOfDay(FIRST, ZONE), to: endOfDay(LAST, ZONE) };
    const began = performance.now();
    const { roundIds, staked, paid } = await loadRecord(backend.runtime, { rounds: ROUNDS, players: 500, ...period });
    console.log(`  loaded in ${((performance.now() - began) / 1000).toFixed(0)} s`);
    const tenth = await exportUpTo(backend, worker, FIRST);
    const whole = await exportUpTo(backend, worker, LAST);
    const growth = whole.peakBytes / tenth.peakBytes;
    console.log(`  ten times the rows take ${growth.toFixed(2)} times the memory (at most ${MOST_GROWTH})`);

    const eachOnce = whole.roundIds.length === ROUNDS && whole.roundIds.every((id, index) => id === roundIds[index]);
    assert.ok(eachOnce, "The export does not have each round once, in order");
    assert.deepEqual(whole.totals, { staked, paid });
    assert.ok(whole.peakBytes < MOST_BYTES && growth <= MOST_GROWTH, "The export takes too much memory");
    console.log("  each round is there once, and the totals are those played");
  } finally {
    await backend.stop();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run();
