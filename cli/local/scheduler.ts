import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Job } from "../../functions/core/job.ts";
import { runJob } from "../../functions/core/run-job.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import type { Database } from "../../functions/store/database.ts";

/** Short, so that Ctrl-C never waits long on a backlog. */
export const BUDGET_MS = 2000;
/** For a job that writes wake, this is how long it goes without looking for what other processes have written. */
const EAGER_REST_MS = { always: 1000, "after-writes": 5000 };
const MINUTE_MS = 60_000;

/** The function says whether a transaction has ended since it was last called. */
export function watchWrites(db: Database): () => boolean {
  let written = false;
  db.client.middlewareStack.add(
    (next, { commandName }) =>
      (args) =>
        commandName === "TransactWriteItemsCommand" ? next(args).finally(() => (written = true)) : next(args),
    { step: "initialize" },
  );
  return () => {
    const answer = written;
    written = false;
    return answer;
  };
}

/** Stands in for the schedule and the streams. Returns the way to stop the jobs. */
export function schedule(runtime: Runtime, jobs: readonly Job[]): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  setMaxListeners(Infinity, signal);
  const sleep = (ms: number): Promise<void> => setTimeout(ms, undefined, { signal }).catch(() => {});

  function keepRunning(job: Job): Promise<void> {
    // Every wake-up follows a write, and here a needless pass is free.
    const eager = job.eager ?? (job.wokenBy && "after-writes");
    return runJob(runtime, job, {
      runMs: Infinity,
      budgetMs: () => BUDGET_MS,
      longestRestMs: eager ? EAGER_REST_MS[eager] : job.periodMinutes * MINUTE_MS,
      isWoken: eager === "after-writes" ? watchWrites(runtime.db) : undefined,
      signal,
      sleep,
      measure() {},
    });
  }

  /** At a start the work may be behind for no fault of its own, so the first check comes after a period. */
  async function keepChecking({ name, periodMinutes, check }: Job): Promise<void> {
    if (!check) return;
    await sleep(periodMinutes * MINUTE_MS);
    const run: Job["run"] = (_runtime, { measure }) => check(runtime, measure).then(() => null);
    if (!signal.aborted) await keepRunning({ name, periodMinutes, needs: {}, run });
  }

  // The runner has logged each failure.
  const ended = Promise.allSettled([...jobs.map(keepRunning), ...jobs.map(keepChecking)]);
  return async () => {
    stop.abort();
    await ended;
  };
}
