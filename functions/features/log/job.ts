import { type Job, PAUSE_MS } from "../../core/job.ts";
import { putAndDelete, READS_LOG } from "../../core/needs.ts";
import type { Runtime } from "../../core/runtime.ts";
import { readLogHead } from "./head.ts";
import { sequencer } from "./sequencer.ts";
import { watchLag } from "./status.ts";

/** What a process keeps from one pass to the next. */
const kept = new WeakMap<Runtime, { sequence: ReturnType<typeof sequencer>; size: number | undefined }>();

export const sequencing: Job = {
  name: "Sequencer",
  periodMinutes: 1,
  eager: "after-writes",
  memoryMb: 1024,
  needs: {
    events: ["search"],
    state: putAndDelete("log#*"),
    secrets: ["log"],
    files: [
      READS_LOG,
      { bucket: "log", may: ["PutObject"] },
      // Only a partial file, once the full one is there.
      { bucket: "log", prefix: "*.p/", may: ["DeleteObject"] },
      { bucket: "archive", prefix: "checkpoints/", may: ["PutObject"] },
    ],
  },
  alarms: [
    {
      name: "SequencerSilent",
      meaning: "The log's sequencer has not finished a run for five minutes.",
      metric: "LogLag",
      // LogStalled is for a log that is behind. This threshold is never reached, so only silence rings.
      above: Number.MAX_SAFE_INTEGER,
      periods: 5,
      silenceIsBad: true,
    },
  ],
  async run(runtime, { budgetMs }) {
    const { sequence, size: before } = kept.get(runtime) ?? { sequence: sequencer(runtime) };
    const whole = await sequence({ budgetMs });
    const size = (await readLogHead(runtime.db))?.size;
    kept.set(runtime, { sequence, size });
    return whole && size === before ? PAUSE_MS.idle : PAUSE_MS.busy;
  },
  check: async (runtime, measure) => measure("LogLag", await watchLag(runtime), "Milliseconds"),
};
