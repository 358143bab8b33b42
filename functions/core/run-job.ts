import { type Job, type Measure, PAUSE_MS } from "./job.ts";
import { refreshRegistry } from "./registry.ts";
import type { Runtime } from "./runtime.ts";

/** All that differs between a run on Lambda and one in `croupier serve`. */
export interface Pace {
  /** For how long new passes are begun. Each lane has one in any case. */
  runMs: number;
  /** The budget of a pass that begins now. */
  budgetMs(): number;
  /** A lane has its next pass after this long, whatever its last one asked for. */
  longestRestMs?: number;
  /** Whether work has come since this was last asked. If so, no lane rests any longer. */
  isWoken?(): boolean;
  /** Ends the run, once the passes that are under way have ended. */
  signal: AbortSignal;
  sleep(ms: number): Promise<unknown>;
  measure: Measure;
}

interface Lane {
  restMs: number;
  pass?: Promise<unknown> | undefined;
  /** That of its last pass. */
  failure?: Error | undefined;
}

const TICK_MS = 1000;

/**
 * Gives each lane of a job a pass whenever one is due, until the time is up or none will be due before then. A slow or
 * failing lane holds up no other. The run fails if the last pass of a lane did.
 */
export async function runJob(runtime: Runtime, job: Job, pace: Pace): Promise<void> {
  const { longestRestMs = Infinity, measure, signal } = pace;
  const stopAt = runtime.elapsed() + pace.runMs;
  const lanes = new Map<string, Lane>();
  let listingFailure: Error | undefined;
  /** Only for a job whose lanes come and go with the work: how long until they are listed again. */
  let listingRestMs: number | null = null;

  function logged(error: Error, lane?: string): Error {
    runtime.logger.error("a scheduled job failed", { job: job.name, lane, error });
    return error;
  }

  /** If they cannot be listed, the known ones go on. */
  async function currentLanes(): Promise<Set<string>> {
    if (listingRestMs !== null) listingRestMs -= TICK_MS;
    try {
      // This is more often than a request asks, so that under `croupier serve` no request has to.
      await refreshRegistry(runtime, 2 * TICK_MS);
      if (listingRestMs !== null && listingRestMs > 0) return new Set(lanes.keys());
      const everyMs = job.newLanesEveryMs?.(runtime) ?? null;
      listingRestMs = everyMs === null ? null : Math.min(everyMs, longestRestMs);
      const names = (await job.lanes?.(runtime)) ?? [""];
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
      wanted = await job.run(runtime, { lane: name, budgetMs: pace.budgetMs(), measure });
    } catch (error) {
      lane.failure = logged(error as Error, name);
      wanted = job.eager ? PAUSE_MS.busy : null;
    }
    // It may have been woken during the pass.
    lane.restMs = Math.min(lane.restMs, wanted ?? Infinity, longestRestMs);
  }

  async function beginDuePasses(): Promise<void> {
    const names = await currentLanes();
    const isWoken = pace.isWoken?.();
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
    Math.min(listingRestMs ?? Infinity, ...[...lanes.values()].map(({ pass, restMs }) => (pass ? 0 : restMs)));

  do {
    await beginDuePasses();
    const leftMs = stopAt - runtime.elapsed();
    const tick = pace.sleep(TICK_MS);
    // Lambda bills for waiting, so a run that has nothing more to do does not sit out the tick.
    await Promise.race([tick, passesEnded()]);
    if (Math.max(TICK_MS, nextDueMs()) > leftMs) break;
    await tick;
  } while (!signal.aborted);
  await passesEnded();
  const failure = listingFailure ?? [...lanes.values()].find((lane) => lane.failure)?.failure;
  if (failure) throw failure;
}
