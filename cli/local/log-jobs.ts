import type { Runtime } from "../../functions/core/runtime.ts";
import { deliver, openWebhooks, watchWebhooks } from "../../functions/features/feed/index.ts";
import { watchLag } from "../../functions/features/log/index.ts";
import { resting } from "./pacing.ts";
import type { Job } from "./scheduler.ts";

const BUDGET_MS = 2000;
const MINUTE_MS = 60_000;

/** A job for each endpoint, so that a slow one holds up no other, and one that rings the log's and their alarms. */
export async function logJobs(runtime: Runtime, paced: boolean): Promise<Record<string, Job>> {
  const webhooks = await openWebhooks(runtime);
  const alarms: Job = () => Promise.all([watchLag(runtime), watchWebhooks(runtime)]);
  // At a start the log may be behind for no fault of its own, so the first look comes after a minute.
  let started = false;
  const afterStart: Job = async () => {
    if (started) await alarms();
    started = true;
  };
  return {
    ...Object.fromEntries(webhooks.map(({ name }) => [`webhook:${name}`, () => deliver(runtime, name, BUDGET_MS)])),
    logAlarms: paced ? resting(afterStart, MINUTE_MS) : alarms,
  };
}
