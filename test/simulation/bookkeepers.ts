import { runExports } from "../../functions/features/exports/worker.ts";
import { noteLate } from "../../functions/features/log/late.ts";
import { sequencer } from "../../functions/features/log/sequencer.ts";
import { checkClosing } from "../../functions/features/reports/projector/closing.ts";
import { project } from "../../functions/features/reports/projector/project.ts";
import { rebuild } from "../../functions/features/reports/projector/rebuild.ts";
import { reconcile } from "../support/integrity.ts";
import { isSuccess } from "./caller.ts";
import { checkLog, readFeedOnce, withLog } from "./log.ts";
import { onSchedule, runJob } from "./machinery.ts";

const MAX_BATCH = 100;
const MAX_IDLE_TURNS = 40;
/** So small that an export takes several pieces and files. */
const EXPORT_SIZES = { pieceBytes: 16_000, file: { rows: 200, bytes: 1 << 20, pieces: 4 } };

const run = (world, name, job, options) => runJob(world, name, (runtime) => job(withLog(world, runtime)), options);

/** Hands the stream's reader a batch out of order, and keeps some of it to deliver again. A few records never arrive. */
async function deliver(world) {
  const { chance, journal } = world;
  journal.undelivered = chance.shuffled(journal.undelivered);
  const items = journal.undelivered.splice(0, MAX_BATCH).filter(() => {
    const lost = chance.odds(0.01);
    if (lost) world.count("faults: lost stream record");
    return !lost;
  });
  const again = items.filter(() => chance.odds(0.1));
  for (const _ of again) world.count("faults: repeated stream record");
  journal.undelivered.push(...again);
  const batch = [...items, ...again.slice(0, 2)];
  const noted = await run(world, "archiver", (runtime) => noteLate(runtime, batch).then(() => true));
  if (!noted) journal.undelivered.push(...batch);
}

const sequencers = new WeakMap();

/** An instance remembers what it has entered from one pass to the next. */
function sequence(runtime) {
  if (!sequencers.has(runtime)) sequencers.set(runtime, sequencer(runtime));
  return sequencers.get(runtime)();
}

const keepOnce = (runtime) => project(runtime).then(() => checkClosing(runtime));

/** The books make commits of their own, which are logged in turn. */
export async function closeDaysOnce(world) {
  while (world.journal.undelivered.length > 0) await deliver(world);
  for (const job of [sequence, keepOnce, sequence, keepOnce]) await run(world, "projector", job);
  await checkLog(world);
}

/** Sheltered from faults, any of which would end it, but not from the play that goes on around it. */
export async function checkReconciles(world) {
  const { differences } = await run(world, "reconcile", reconcile, { sheltered: true });
  for (const difference of differences) world.violation("reconcile", difference);
}

async function rebuildOnce(world) {
  const report = await run(world, "rebuild", rebuild, { sheltered: world.chance.odds(0.5) });
  for (const unreadable of report?.unreadable ?? []) world.violation("books", unreadable);
}

export function keepBooks(world) {
  const { chance, scheduler } = world;
  const sometime = (job) => chance.odds(0.3) && scheduler.sleep(chance.between(5000, 40_000)).then(() => job(world));
  return Promise.all([
    onSchedule(world, 20_000, () => deliver(world)),
    ...[5000, 10_000].map((everyMs) => onSchedule(world, everyMs, () => run(world, "sequencer", sequence))),
    ...[15_000, 45_000].map((everyMs) => onSchedule(world, everyMs, () => run(world, "projector", keepOnce))),
    onSchedule(world, 25_000, () => readFeedOnce(world)),
    sometime(rebuildOnce),
    sometime(checkReconciles),
  ]);
}

/** Stands in for S3. */
export function memoryFiles() {
  const stored = new Map();
  return {
    async put(key, content) {
      const chunks = [];
      for await (const chunk of content) chunks.push(chunk);
      stored.set(key, Buffer.concat(chunks));
    },
    get: async (key) => stored.get(key) ?? Promise.reject(new Error(`There is no file ${key}`)),
    remove: async (key) => void stored.delete(key),
    list: (prefix) => [...stored.keys()].filter((key) => key.startsWith(prefix)),
    link: async (key) => key,
  };
}

/** Two exporters compete for the job, in short turns. One that faults make fail is asked for again. */
export async function exportOf(world, staff, terms) {
  const { chance, scheduler } = world;
  const turn = () =>
    runJob(world, "exporter", (runtime) => runExports(runtime, () => chance.odds(0.003), EXPORT_SIZES));
  let id;
  let furthest = 0;
  for (let idleTurns = 0; idleTurns < MAX_IDLE_TURNS; idleTurns++) {
    while (!id) {
      const answer = await staff.post("/admin/exports", terms);
      if (isSuccess(answer)) ({ id } = answer.body);
    }
    await Promise.all([turn(), turn()]);
    const { body: job } = await staff.get(`/admin/exports/${id}`);
    if (job.status === "done") return Promise.all(job.files.map(({ url }) => world.files.get(url)));
    if (job.rows > furthest) [furthest, idleTurns] = [job.rows, 0];
    if (job.status === "failed") id = undefined;
    await scheduler.sleep(25_000);
  }
  throw new Error(`The export of ${terms.kind} got no further in ${MAX_IDLE_TURNS} turns`);
}
