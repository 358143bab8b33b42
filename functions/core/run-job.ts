import { BUSY_PAUSE_MS, type Job, type Pass } from "./job.ts";
import { refreshRegistry } from "./registry.ts";
import type { Runtime } from "./runtime.ts";

/** All that differs between a run on Lambda and one in `croupier serve`. */
export interface Pace extends Pick<Pass, "measure" | "wakeFollowers"> {
  /** For how long new passes are begun. Each lane has one in any case. */
  runMs: number;
  /** The budget of a pass that begins now. */
  budgetMs(): number;
  /** A lane has its next pass after this long, whatever its last one asked for. */
  longestRestMs?: number;
  /** Whether work has come since this was last asked. If so, no lane rests any longer. */
  isWoken?(): boolean | Promise<boolean>;
  /** Asked when nothing more is due in the time that is left. False if a wake-up is under way. */
  mayEnd?(): Promise<boolean>;
  /** Ends the run, once the passes that are under way have ended. */
  signal: AbortSignal;
  sleep(ms: number): Promise<unknown>;
}

interface Lane {
  restMs: number;
  pass?: Promise<unknown> | undefined;
  /** That of its last pass. */
  failure?: Error | undefined;
}

export const TICK_MS = 1000;

/**
 * Gives each lane of a job a pass whenever one is due, until the time is up or none will be due before then. A slow or
 * failing lane holds up no other. The run fails if the last pass of a lane did.
 */
export async function runJob(runtime: Runtime, job: Job, pace: Pace): Promise<void> {
  const { longestRestMs = Infinity, measure, wakeFollowers, signal } = pace;
  const stopAt = runtime.elapsed() + pace.runMs;
  const lanes = new Map<string, Lane>();
  let listingFailure: Error | undefined;
  /** Only for a job with `dueLanes`: how long until they are listed again. */
  let listingRestMs = job.dueLanes ? 0 : Infinity;

  function logged(error: Error, lane?: string): Error {
    runtime.logger.error("a scheduled job failed", { job: job.name, lane, error });
    return error;
  }

  /** If they cannot be listed, the known ones go on. */
  async function currentLanes(isWoken: boolean): Promise<Set<string>> {
    if (job.dueLanes) listingRestMs = isWoken ? 0 : listingRestMs - TICK_MS;
    try {
      // This is more often than a request asks, so that under `croupier serve` no request has to.
      await refreshRegistry(runtime, 2 * TICK_MS);
      if (job.dueLanes && listingRestMs > 0) return new Set(lanes.keys());
      const due = await job.dueLanes?.(runtime);
      const names = due?.names ?? (await job.lanes?.(runtime)) ?? [""];
      if (due) listingRestMs = Math.min(due.againInMs ?? Infinity, longestRestMs);
      for (const [name, lane] of lanes) if (due?.names.includes(name)) lane.restMs = 0;
      listingFailure = undefined;
      return new Set(names);
    } catch (error) {
      listingFailure = logged(error as Error);
      return new Set(lanes.keys());
    }
  }

  async function runPass(name: string, lane: Lane): Promise<void> {
    let wanted: number | null;
    lane.restMs = Infinity;
    lane.failure = undefined;
    try {
      wanted = await job.run(runtime, { lane: name, budgetMs: pace.budgetMs(), measure, wakeFollowers });
    } catch (error) {
      lane.failure = logged(error as Error, name);
      wanted = job.eager || job.wokenBy ? BUSY_PAUSE_MS : null;
    }
    // It may have been woken during the pass.
    lane.restMs = Math.min(lane.restMs, wanted ?? Infinity, longestRestMs);
  }

  async function beginDuePasses(isWoken = false): Promise<void> {
    const names = await currentLanes(isWoken);
    for (const name of names) if (!lanes.has(name)) lanes.set(name, { restMs: 0 });
    for (const [name, lane] of lanes) {
      lane.restMs = isWoken ? 0 : lane.restMs - TICK_MS;
      if (lane.pass) continue;
      if (!names.has(name)) lanes.delete(name);
      else if (lane.restMs <= 0) lane.pass = runPass(name, lane).then(() => (lane.pass = undefined));
    }
  }

  const passesEnded = (): Promise<unknown> => Promise.all([...lanes.values()].map(({ pass }) => pass));
  const nextDueMs = (): number =>
    Math.min(listingRestMs, ...[...lanes.values()].map(({ pass, restMs }) => (pass ? 0 : restMs)));

  let isWoken = await pace.isWoken?.();
  do {
    await beginDuePasses(isWoken);
    const leftMs = stopAt - runtime.elapsed();
    const tick = pace.sleep(TICK_MS);
    // Lambda bills for waiting, so a run that has nothing more to do does not sit out the tick.
    await Promise.race([tick, passesEnded()]);
    if (leftMs < TICK_MS || (nextDueMs() > leftMs && ((await pace.mayEnd?.()) ?? true))) break;
    await tick;
    isWoken = await pace.isWoken?.();
  } while (!signal.aborted);
  await passesEnded();
  const failure = listingFailure ?? [...lanes.values()].find((lane) => lane.failure)?.failure;
  if (failure) throw failure;
}
