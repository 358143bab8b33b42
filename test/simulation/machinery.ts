import { dayOf, endOfDay } from "../../domain/calendar.ts";
import { refreshRegistry } from "../../functions/core/registry.ts";
import { sweep } from "../../functions/features/play/timekeeper.ts";

const MAX_LEAPS = 6;
const HOUR_MS = 3_600_000;
const YEAR_MS = 365 * 24 * HOUR_MS;

/** Runs a scheduled function once. Its value is undefined if a fault stopped it. */
export async function runJob(world, name, job, traits = {}) {
  const invocation = { name, isJob: true, ...traits };
  const { value, error } = await world.fleet.invoke(invocation, ({ runtime }) =>
    refreshRegistry(runtime).then(() => job(runtime)),
  );
  if (error) world.failed(invocation, error);
  return value;
}

export const sweepOnce = (world) => runJob(world, "timekeeper", sweep);

/** Schedules tick together, so that their functions often meet on the same work. */
export async function onSchedule(world, everyMs, job) {
  const { scheduler } = world;
  while (world.isOpen()) {
    await scheduler.sleep(everyMs - (scheduler.elapsed % everyMs));
    if (world.chance.odds(0.7)) await job();
  }
}

/** Steps of seconds come at any moment. Leaps, to just before midnight or past the longest clock, come between calls. */
export async function upsetClocks(world) {
  const { chance, scheduler, config } = world;
  const { reportTimeZone } = config;
  const leaps = {
    minutes: () => chance.between(60_000, 1_000_000),
    midnight: () =>
      Math.max(0, endOfDay(dayOf(scheduler.now(), reportTimeZone), reportTimeZone) - scheduler.now() - 3000),
    day: () => 25 * 3_600_000,
  };
  // Few enough that every receipt is still within its eight days.
  for (let leapt = 0; world.isOpen(); ) {
    await scheduler.sleep(chance.between(10_000, 50_000));
    if (leapt < MAX_LEAPS && chance.odds(0.5)) {
      leapt++;
      await world.fleet.leap(leaps[chance.weighted({ minutes: 1, midnight: 2, day: 1 })]);
    } else {
      world.count("faults: clock step");
      scheduler.jump(chance.between(2000, 20_000));
    }
  }
}

/**
 * The servers' clock runs ahead for some seconds and comes back, while `jobs` are due. An hour ahead, requests go on.
 * A year ahead, every token would have expired, so only the jobs meet it.
 */
export async function runClockAhead(world, jobs) {
  const { chance, scheduler } = world;
  for (let times = chance.between(1, 2); times > 0 && world.isOpen(); times--) {
    await scheduler.sleep(chance.between(2000, 25_000));
    const aheadMs = chance.pick([HOUR_MS, YEAR_MS]);
    world.count("faults: clock ahead");
    world.wrongClock = ({ isJob, sheltered }) => (!sheltered && (isJob || aheadMs === HOUR_MS) ? aheadMs : 0);
    const running = jobs.filter(() => chance.odds(0.8)).map((job) => job());
    await scheduler.sleep(chance.between(500, 3000));
    world.wrongClock = undefined;
    await Promise.all(running);
  }
}
