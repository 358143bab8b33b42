import { settleAll } from "./batches.ts";
import { budgetSecondsOf, functionOf, type Job, type Measure, neededJobs, RUN_SECONDS } from "./job.ts";
import { runJob } from "./run-job.ts";
import type { Runtime } from "./runtime.ts";
import { followersOf, listening, type Start, type WakeUp, wake } from "./waking.ts";

/** Kept for the work that is under way when the budget ends, and for the job's check. */
const RESERVE_MS = 30_000;

interface JobFunction {
  name: string;
  /** All that the system has. */
  jobs: readonly Job[];
  measure: Measure;
  start: Start;
}

/** What a job's Lambda function does with each event. */
export function jobFunction(runtime: Runtime, { name, jobs, measure, start }: JobFunction) {
  const prepared = new Set<Job>();

  async function runPasses(job: Job, endAt: number, signal: AbortSignal): Promise<void> {
    const budgetMs = (): number => endAt - runtime.elapsed();
    await runJob(runtime, job, {
      runMs: Math.min(1000 * RUN_SECONDS, budgetMs()),
      budgetMs,
      sleep: runtime.sleep,
      measure,
      wakeFollowers: () =>
        Promise.all(
          followersOf(neededJobs(jobs, runtime.config), job).map((follower) => wake(runtime, follower, start)),
        ),
      ...(job.wokenBy ? listening(runtime, job, signal) : { signal }),
    });
  }

  return async ({ woken }: WakeUp, remainingMs: number, signal: AbortSignal): Promise<void> => {
    async function runOnce(job: Job): Promise<void> {
      const endAt = runtime.elapsed() + Math.min(1000 * budgetSecondsOf(job), remainingMs - RESERVE_MS);
      if (!prepared.has(job)) await job.prepare?.(runtime);
      prepared.add(job);
      await runPasses(job, endAt, signal).finally(() => (woken ? undefined : job.check?.(runtime, measure)));
    }
    await settleAll(jobs.filter((job) => functionOf(job) === name && job.name === (woken ?? job.name)).map(runOnce));
  };
}
