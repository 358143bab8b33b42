import { refreshRegistry } from "../../functions/core/registry.ts";
import { sweep } from "../../functions/features/play/timekeeper.ts";
import { watchReturns } from "../../functions/features/reports/monitor.ts";

const BUDGET_MS = 4000;
const measure = () => {};

/** A backend's jobs by their names in small letters. A call makes one pass over the lane that it names, or over each. */
export function jobsByHand({ runtime, jobs }) {
  const passOf = (job) => async (only) => {
    await refreshRegistry(runtime);
    const lanes = only ? [only] : ((await job.dueLanes?.(runtime))?.names ?? (await job.lanes?.(runtime)) ?? [""]);
    await Promise.all(lanes.map((lane) => job.run(runtime, { lane, budgetMs: BUDGET_MS, measure })));
  };
  const check = (name) => jobs.find((job) => job.name === name).check(runtime, measure);
  const passes = Object.fromEntries(jobs.map((job) => [job.name.toLowerCase(), passOf(job)]));
  return {
    ...passes,
    logAlarms: () => Promise.all(["Sequencer", "Webhooks"].map(check)),
    // These two answer with what they found, of which their jobs keep only counts.
    timekeeper: () => sweep(runtime, BUDGET_MS),
    monitor: () => passes.projector().then(() => watchReturns(runtime)),
  };
}
