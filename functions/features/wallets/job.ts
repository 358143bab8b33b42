import type { Job } from "../../core/job.ts";
import { RUNS_COMMANDS } from "../../core/needs.ts";
import { platformNames, platformsOf } from "../../core/settings.ts";
import { workOutbox } from "./worker.ts";

const POLL_MS = 1000;
/** A short pass soon sees what has become due since it began. */
const LONGEST_PASS_MS = 10_000;
const AROUND_A_CALL_MS = 2000;

export const outbox: Job = {
  name: "Outbox",
  periodMinutes: 1,
  eager: "always",
  needs: RUNS_COMMANDS,
  lanes: platformNames,
  async run(runtime, { lane: name, budgetMs }) {
    const platform = platformsOf(runtime).get(name);
    const oneCallMs = AROUND_A_CALL_MS + 1000 * (platform?.timeoutSeconds ?? 0);
    await workOutbox(runtime, name, Math.max(oneCallMs, Math.min(budgetMs, LONGEST_PASS_MS)));
    // A retired platform needs only its alarms.
    return platform ? POLL_MS : null;
  },
};
