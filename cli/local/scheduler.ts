import type { Runtime } from "../../functions/core/runtime.ts";

export type Job = () => Promise<unknown>;

const PAUSE_MS = 1000;

/** Stands in for the schedule and the streams: runs each job about once a second. Returns the way to stop them. */
export function schedule({ logger }: Runtime, jobs: Readonly<Record<string, Job>>): () => Promise<void> {
  let stopped = false;
  const stops = Object.entries(jobs).map(([job, work]) => {
    let timer: NodeJS.Timeout | undefined;
    let running: Promise<unknown>;
    const run = (): void => {
      running = work()
        .catch((error: Error) => logger.error("a scheduled job failed", { job, error }))
        .finally(() => {
          if (!stopped) timer = setTimeout(run, PAUSE_MS);
        });
    };
    run();
    return (): Promise<unknown> => {
      clearTimeout(timer);
      return running;
    };
  });
  return async () => {
    stopped = true;
    await Promise.all(stops.map((stop) => stop()));
  };
}
