// How many hands a second one stack's log and books could follow on AWS. The real sequencer and projector take full
// batches here. Their CPU time is measured, their calls are counted, and only the time of a call is assumed.
import { rmSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import pMap from "p-map";
import { startEngine } from "../cli/local/engine.ts";
import { engineBinary } from "../cli/local/engine-binary.ts";
import { type Job, RUN_SECONDS } from "../functions/core/job.ts";
import { sequencing } from "../functions/features/log/job.ts";
import { BATCH_SIZE } from "../functions/features/log/sequencer.ts";
import { projector } from "../functions/features/reports/jobs.ts";
import type { LogStorage } from "../functions/store/log-files.ts";
import { SHARDS } from "../functions/store/tables.ts";
import { memoryLog } from "../test/simulation/log-files.ts";
import { START } from "../test/support/backend.ts";
import { atRound, MACHINE } from "../test/support/rounds.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { openMachines, publishMadeUp } from "./log.ts";
import { median, report, withLogsDiscarded } from "./measure.ts";

const ENTRIES_A_HAND = 3;
const HANDS = Math.floor(BATCH_SIZE / ENTRIES_A_HAND);
/** By then every player has ended a hand. The first of a day costs the projector two reads more. */
const [WARM_UP_LAPS, LAPS] = [3, 3];

/** Assumptions, since nothing has been timed on AWS. The S3 client does not run here, so its CPU time is one too. */
const MS = { dynamo: 20, s3: 40, s3Cpu: 1 };
/** AWS's figures: the memory that brings a function one whole CPU, and what one partition of an index takes a second. */
const [MB_A_CPU, WRITES_A_SHARD] = [1769, 1000];

/** Of one batch. `waitMs` is the longest chain of calls in which each was sent after the one before was answered. */
type Work = Record<"cpuMs" | "waitMs" | "dynamo" | "s3", number>;

class Meter {
  private work: Work = { cpuMs: 0, waitMs: 0, dynamo: 0, s3: 0 };

  counting<Args extends unknown[], T>(service: "dynamo" | "s3", call: (...args: Args) => Promise<T>, requests = 1) {
    return async (...args: Args): Promise<T> => {
      const { work } = this;
      const answeredAt = work.waitMs + requests * MS[service];
      work[service] += requests;
      const [answer] = await Promise.all([call(...args), setImmediate()]);
      work.waitMs = Math.max(work.waitMs, answeredAt);
      return answer;
    };
  }

  async measure(part: () => Promise<unknown>): Promise<Work> {
    this.work = { cpuMs: 0, waitMs: 0, dynamo: 0, s3: 0 };
    const before = process.cpuUsage();
    await part();
    const { user, system } = process.cpuUsage(before);
    return { ...this.work, cpuMs: (user + system) / 1000 };
  }
}

function countedLog(meter: Meter): LogStorage {
  const { files, archive, ...secrets }: Required<LogStorage> = memoryLog();
  return {
    ...secrets,
    archive: meter.counting("s3", archive),
    files: {
      get: meter.counting("s3", files.get),
      create: meter.counting("s3", files.create),
      removeFolder: meter.counting("s3", files.removeFolder, 2),
    },
  };
}

async function measure(endpoint: string, folder: string) {
  const meter = new Meter();
  let now = START;
  const overrides = { now: () => now, log: countedLog(meter) };
  const { runtime, players, sequence, project } = await openMachines(endpoint, folder, 2 * HANDS, overrides);
  const { client } = runtime.db;
  client.send = meter.counting("dynamo", client.send.bind(client) as () => Promise<never>);

  // On a busy floor no player is in a batch twice, so half of them deal while the others draw.
  const hands = new Map<object, object>();
  async function move(player: (typeof players)[number]): Promise<void> {
    const hand = hands.get(player);
    now++;
    if (hands.delete(player)) await player.post(`${atRound(hand)}/draw`, { positions: [0, 1] });
    else hands.set(player, (await player.post(`${MACHINE}/deal`, { clientSeed: "bench" })).round);
  }
  const laps = [];
  for (let lap = 0; lap < WARM_UP_LAPS + LAPS; lap++) {
    await pMap(lap === 0 ? players.slice(HANDS) : players, move, { concurrency: 8 });
    now += 5000;
    const [entering, addingUp] = [await meter.measure(sequence), await meter.measure(project)];
    now += 1000 * runtime.config.finalAfterSeconds;
    laps.push({ entering, addingUp, readingAgain: await meter.measure(sequence) });
  }
  const appends: Work[] = [];
  while (appends.length < LAPS) appends.push(await meter.measure(() => publishMadeUp(runtime, BATCH_SIZE, BATCH_SIZE)));
  client.destroy();
  return { laps: laps.slice(WARM_UP_LAPS), appends };
}

/** One thread does the parts in turn, and no credit is taken for working while it waits. */
function row({ memoryMb = 512 }: Job, ...parts: Work[][]) {
  const total = (figure: keyof Work): number =>
    Math.round(parts.reduce((sum, laps) => sum + median(laps.map((lap) => lap[figure])), 0));
  const ms = (total("cpuMs") + total("s3") * MS.s3Cpu) / Math.min(1, memoryMb / MB_A_CPU) + total("waitMs");
  return {
    "CPU ms": total("cpuMs"),
    "DynamoDB calls": total("dynamo"),
    "S3 calls": total("s3"),
    "waiting ms": total("waitMs"),
    "hands a second": Math.round(((1000 * HANDS) / ms) * (RUN_SECONDS / 60)),
  };
}

export async function run(): Promise<void> {
  const folder = scratchFolder();
  const engine = await startEngine(engineBinary(folder));
  const { laps, appends } = await withLogsDiscarded(() => measure(engine.endpoint, folder)).finally(engine.stop);
  rmSync(folder, { recursive: true });

  const of = (part: keyof (typeof laps)[number]): Work[] => laps.map((lap) => lap[part]);
  const rows = {
    "The append alone": row(sequencing, appends),
    "With the first reading": row(sequencing, of("entering")),
    "The whole sequencer": row(sequencing, of("entering"), of("readingAgain")),
    "The projector": row(projector, of("addingUp")),
  };
  const index = Math.floor((SHARDS.time * WRITES_A_SHARD) / ENTRIES_A_HAND);
  console.log(`One stack's ceiling, from batches of ${HANDS} Deuces Wild hands with Croupier's own wallets`);
  console.log(`  assumed: ${MS.dynamo} ms a call to DynamoDB, ${MS.s3} ms and ${MS.s3Cpu} ms of CPU a call to S3,`);
  console.log(`  a CPU like this one, and ${RUN_SECONDS} seconds of work in each minute`);
  console.table(rows);
  console.log(`  the time index's ${SHARDS.time} shards take ${index} hands a second`);
  const ceiling = Math.min(index, ...Object.values(rows).map((each) => each["hands a second"]));
  report("hands a second, on paper", ceiling, { atLeast: 5000 });
}
