import { type Job, PAUSE_MS } from "../../core/job.ts";
import { putAndDelete, READS_LOG } from "../../core/needs.ts";
import { settledBefore } from "../log/index.ts";
import { progressOf } from "./days.ts";
import { watchReturns } from "./monitor.ts";
import { checkClosing } from "./projector/closing.ts";
import { project } from "./projector/project.ts";
import { checkTimeZone } from "./time-zone.ts";

const CLOSING_BUDGET_MS = 15_000;

export const projector: Job = {
  name: "Projector",
  periodMinutes: 1,
  eager: "after-writes",
  memoryMb: 1024,
  needs: {
    events: ["search", "append"],
    state: putAndDelete("books#*", "casino-rounds#*", "records#*", "significant#*"),
    files: [READS_LOG],
  },
  alarms: [
    {
      name: "ProjectorLag",
      meaning: "Reports have been over a minute behind play for five minutes.",
      above: 60_000,
      periods: 5,
    },
  ],
  run: async (runtime, { budgetMs }) => ((await project(runtime, budgetMs)) > 0 ? PAUSE_MS.busy : PAUSE_MS.idle),
  async check(runtime, measure) {
    const { completeBefore } = await progressOf(runtime);
    if (completeBefore > 0)
      measure("ProjectorLag", Math.max(0, settledBefore(runtime) - completeBefore), "Milliseconds");
    await checkClosing(runtime, CLOSING_BUDGET_MS);
    // Last, so that the books go on in their own zone while this fails the function and raises its alarm.
    await checkTimeZone(runtime);
  },
};

export const monitor: Job = {
  name: "Monitor",
  periodMinutes: 60,
  budgetSeconds: 240,
  needs: { events: ["append"], state: { PutItem: ["breach#*"] } },
  alarms: [
    {
      name: "RtpBreach",
      meaning: "A game's actual return is outside its tolerance. GET /v1/admin/reports/rtp says which.",
      above: 0,
    },
  ],
  async run(runtime, { measure }) {
    measure("RtpBreach", (await watchReturns(runtime)).length);
    return null;
  },
};
