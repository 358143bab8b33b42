/* How work starts a job on Lambda. Nothing here throws: a wake-up that is lost leaves the work to the schedule. */
import type { Commit } from "../../domain/commit.ts";
import { functionOf, type Job } from "./job.ts";
import { JobLease, markWoken } from "./job-lease.ts";
import { type Pace, TICK_MS } from "./run-job.ts";
import type { Runtime } from "./runtime.ts";

/** The event of a run that was woken. Any other is the schedule's. */
export interface WakeUp {
  woken?: string;
}

/** Has a job's function run soon. */
export type Start = (functionName: string, event: WakeUp) => Promise<void>;

/** The variable that tells a function which other one it may start. */
export const variableOf = (functionName: string): string => `${functionName.toUpperCase()}_FUNCTION`;

/** A reader of the stream wakes a job at most once in this time. */
const WAKE_EVERY_MS = 1000;
/** A job goes on looking for this long after commits have woken it. That covers the time above, and the index's lag. */
const LINGER_MS = 3000;

const onCommits = ({ wokenBy }: Job) => (wokenBy && "commits" in wokenBy ? wokenBy : undefined);

export const wokenByCommits = (jobs: readonly Job[]): Job[] => jobs.filter(onCommits);
export const followersOf = (jobs: readonly Job[], leader: Job): Job[] =>
  jobs.filter(({ wokenBy }) => wokenBy && "job" in wokenBy && wokenBy.job === leader.name);

const orElse =
  (runtime: Runtime, job: Job, answer: boolean) =>
  (error: Error): boolean => {
    runtime.logger.warn("a job may have to wait for its schedule", { job: job.name, error });
    return answer;
  };

export async function wake(runtime: Runtime, job: Job, start: Start): Promise<void> {
  await markWoken(runtime, job.name)
    .then((isAsleep) => (isAsleep ? start(functionOf(job), { woken: job.name }) : undefined))
    .catch(orElse(runtime, job, false));
}

/** For a reader of the events table's stream. The function wakes the jobs that its commits concern. */
export function commitWaker(runtime: Runtime, jobs: readonly Job[], start: Start) {
  const wokenAt = new Map<Job, number>();
  return async (commits: readonly Commit[]): Promise<void> => {
    const now = runtime.elapsed();
    const due = jobs.filter(
      (job) =>
        now - (wokenAt.get(job) ?? -Infinity) >= WAKE_EVERY_MS &&
        commits.some((commit) => onCommits(job)?.commits(commit)),
    );
    for (const job of due) wokenAt.set(job, now);
    await Promise.all(due.map((job) => wake(runtime, job, start)));
  };
}

/** The part of a run's pace that lets it hear wake-ups, and ends it when a later run has taken over. */
export function listening(
  runtime: Runtime,
  job: Job,
  signal: AbortSignal,
): Pick<Pace, "isWoken" | "mayEnd" | "signal"> {
  const taken = new AbortController();
  const lease = new JobLease(runtime, job.name, () => taken.abort());
  const { pauseMs = 0 } = onCommits(job) ?? {};
  let [lookedAt, lookUntil] = [-Infinity, -Infinity];
  return {
    signal: AbortSignal.any([signal, taken.signal]),
    async isWoken() {
      const isWoken = await lease.renew().catch(orElse(runtime, job, false));
      const now = runtime.elapsed();
      if (isWoken) lookUntil = now + (onCommits(job) ? LINGER_MS : 0);
      // A tick may come a little early.
      const isDue = lookedAt < lookUntil && now - lookedAt > pauseMs - TICK_MS / 2;
      if (isDue) lookedAt = now;
      return isDue;
    },
    mayEnd: async () => lookedAt >= lookUntil && lease.release().catch(orElse(runtime, job, true)),
  };
}
