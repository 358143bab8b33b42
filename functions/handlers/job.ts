import { settleAll } from "../core/batches.ts";
import { setting } from "../core/environment.ts";
import { budgetSecondsOf, functionOf, type Job, RUN_SECONDS } from "../core/job.ts";
import { edge } from "../core/lambda-edge.ts";
import { measure, publishMetrics } from "../core/lambda-metrics.ts";
import { runJob } from "../core/run-job.ts";
import { s3ExportStorage } from "../features/exports/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { lambdaSystem } from "../lambda-system.ts";
import { logConsumers } from "../system.ts";

const system = lambdaSystem();
const runtime = {
  ...lambdaRuntime(system.games),
  logConsumers,
  exportStorage: process.env.EXPORTS_BUCKET ? s3ExportStorage() : undefined,
};
const jobs = system.jobs.filter((job) => functionOf(job) === setting("JOB"));
const prepared = new Set<Job>();

/** Kept for the work that is under way when the budget ends, and for the job's check. */
const RESERVE_MS = 30_000;

async function runOnce(job: Job, remainingMs: number, signal: AbortSignal): Promise<void> {
  const totalMs = Math.min(1000 * budgetSecondsOf(job), remainingMs - RESERVE_MS);
  const endAt = runtime.elapsed() + totalMs;
  const budgetMs = (): number => endAt - runtime.elapsed();
  if (!prepared.has(job)) await job.prepare?.(runtime);
  prepared.add(job);
  const runMs = Math.min(1000 * RUN_SECONDS, budgetMs());
  await runJob(runtime, job, { runMs, budgetMs, signal, sleep: runtime.sleep, measure }).finally(() =>
    job.check?.(runtime, measure),
  );
}

/** Every scheduled function has this code. The variable `JOB` says which one it is. */
export const handler = edge<unknown, void>(runtime.logger)
  .use(publishMetrics)
  .handler(async (_event, context, { signal }) => {
    await settleAll(jobs.map((job) => runOnce(job, context.getRemainingTimeInMillis(), signal)));
  });
