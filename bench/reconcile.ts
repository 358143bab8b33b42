import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseCheckpoint } from "../domain/log/checkpoint.ts";
import type { Runtime } from "../functions/core/runtime.ts";
import { readProgress } from "../functions/features/reports/records.ts";
import { type Database, scan } from "../functions/store/database.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { built, median, report, timeMs, withLogsDiscarded } from "./measure.ts";
import { FLOOR, playFolders } from "./played-folders.ts";

const ROUNDS = [1000, 10_000];
const LAPS = 3;

const { withTables } = await built<typeof import("../cli/connections/tables.ts")>("cli/connections/tables");
const { follower } = await built<typeof import("../functions/features/reports/projector/follow.ts")>(
  "functions/features/reports/projector/follow",
);
const { rebuild } = await built<typeof import("../functions/features/reports/projector/rebuild.ts")>(
  "functions/features/reports/projector/rebuild",
);
const { reconcile } = await built<typeof import("../functions/features/audit/reconcile.ts")>(
  "functions/features/audit/reconcile",
);
const { loadIntegrity } = await built<typeof import("../functions/system.ts")>("functions/system");
const features = await loadIntegrity();

/** What the tables hold, counted without any of the code that is being timed. */
async function contentsOf(db: Database) {
  const streams = new Set<string>();
  const counts = { commits: 0, logged: 0, records: 0 };
  for await (const { stream, shard } of scan<{ stream: string; shard?: number }>(db, "events")) {
    streams.add(stream);
    counts.commits++;
    if (shard !== undefined) counts.logged++;
  }
  for await (const _record of scan(db, "state")) counts.records++;
  return { ...counts, streams: streams.size };
}

async function catchUp(runtime: Runtime) {
  const books = follower(runtime, Infinity);
  // The books make commits of their own, which are logged in turn.
  await books.catchUp().then(books.catchUp);
  const contents = await contentsOf(runtime.db);
  assert.equal((await readProgress(runtime.db))?.position, contents.logged, "the entries that the books have counted");
  return contents;
}

/** Each command gets an engine of its own on the folder, as it does when no server runs. The start is not timed. */
async function lap(data: string, rounds: number, { logged, ...contents }: Awaited<ReturnType<typeof catchUp>>) {
  const timed = (work: (runtime: Runtime) => Promise<void>): Promise<number> =>
    withTables({ data }, (runtime) => timeMs(() => work(runtime)));
  return {
    reconcile: await timed(async (runtime) => {
      const {
        differences,
        checkpoint,
        commits,
        streams,
        records,
        rounds: verified,
      } = await reconcile(runtime, features);
      assert.deepEqual(differences, []);
      assert.deepEqual({ commits, streams, records, verified }, { ...contents, verified: rounds });
      assert.equal(parseCheckpoint(checkpoint ?? "")?.size, logged);
    }),
    rebuild: await timed(async (runtime) => {
      const { repaired, unreadable } = await rebuild(runtime);
      assert.deepEqual({ ...repaired, unreadable }, { postings: 0, subtotals: 0, days: 0, unreadable: [] });
    }),
  };
}

export async function run(): Promise<void> {
  const scratch = scratchFolder();
  const copies = ROUNDS.map((rounds) => ({ rounds, folder: join(scratch, `${rounds}`) }));
  try {
    await withLogsDiscarded(() => playFolders(join(scratch, "play"), copies));
    await compare(copies);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function compare(copies: { rounds: number; folder: string }[]): Promise<void> {
  const sizes = [];
  for (const { rounds, folder } of copies) {
    const contents = await withTables({ data: folder }, catchUp);
    sizes.push({ rounds, folder, contents, laps: [] as Awaited<ReturnType<typeof lap>>[] });
  }
  for (let count = 0; count < LAPS; count++) {
    for (const { rounds, folder, contents, laps } of sizes) laps.push(await lap(folder, rounds, contents));
  }
  const { machines, headsUp, shared, seats } = FLOOR;
  console.log(
    `reconcile and rebuild, median seconds, after play at ${machines} machines, ${headsUp} heads-up tables and ${shared} tables of ${seats}`,
  );
  for (const { rounds, contents, laps } of sizes) {
    const seconds = (name: "reconcile" | "rebuild"): string =>
      (median(laps.map((each) => each[name])) / 1000).toFixed(2);
    const size = `${rounds.toLocaleString("en-US")} rounds, ${contents.commits.toLocaleString("en-US")} commits`;
    console.log(`  ${size}: reconcile ${seconds("reconcile")}, rebuild ${seconds("rebuild")}`);
  }
  // Each ratio is taken within a lap, since a machine's speed drifts over minutes.
  const [few, many] = sizes.map(({ laps }) => laps);
  const toRebuild = many.map((each) => each.reconcile / each.rebuild);
  const growth = many.map((each, index) => each.reconcile / few[index].reconcile);
  report("reconcile / rebuild at 10,000 rounds", median(toRebuild), { atMost: 2.5 });
  report("reconcile at 10,000 rounds / at 1,000", median(growth), { atMost: 11 });
}
