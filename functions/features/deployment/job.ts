import type { Job } from "../../core/job.ts";
import { RUNS_COMMANDS } from "../../core/needs.ts";
import { markIfUnmarked } from "../../store/home.ts";
import { watchSystem } from "./heartbeat.ts";
import { recordSettings } from "./settings.ts";

export const heartbeat: Job = {
  name: "Heartbeat",
  periodMinutes: 1,
  runsIn: "Timekeeper",
  needs: RUNS_COMMANDS,
  // A changed config replaces every running process, so once in each is enough.
  prepare: (runtime) => markIfUnmarked(runtime.db).then(() => recordSettings(runtime)),
  run: (runtime) => watchSystem(runtime).then(() => null),
};
