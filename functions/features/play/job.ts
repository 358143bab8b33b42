import type { Job } from "../../core/job.ts";
import { RUNS_COMMANDS } from "../../core/needs.ts";
import { sweep } from "./timekeeper.ts";

export const timekeeper: Job = {
  name: "Timekeeper",
  periodMinutes: 1,
  eager: "always",
  budgetSeconds: 45,
  needs: RUNS_COMMANDS,
  alarms: [
    {
      name: "OverdueRounds",
      meaning: "The timekeeper could not apply a clock or pay a seat for three minutes, or is not running.",
      above: 0,
      periods: 3,
      silenceIsBad: true,
    },
    { name: "OldestDeadline", meaning: "A deadline has waited over five minutes for the timekeeper.", above: 300_000 },
  ],
  async run(runtime, { budgetMs, measure }) {
    const { failed, oldestMs } = await sweep(runtime, budgetMs);
    measure("OverdueRounds", failed.length);
    // CloudWatch bills a metric for each hour in which it is sent.
    if (oldestMs > 0) measure("OldestDeadline", oldestMs, "Milliseconds");
    return null;
  },
};
