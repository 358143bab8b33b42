import { setImmediate } from "node:timers/promises";
import { budgetSecondsOf, functionOf, neededJobs } from "../../functions/core/job.ts";
import { jobFunction } from "../../functions/core/job-function.ts";
import { commitWaker } from "../../functions/core/waking.ts";
import { systemOf } from "../../functions/setup.ts";
import { awsHome } from "../../functions/store/home.ts";

/** Assumptions, since nothing has been timed on AWS. */
const ASSUMED_MS = { call: 10, stream: 250, start: 50 };

/**
 * Runs a backend's jobs as Lambda would, by the real handlers' code: each on its schedule, and whenever it is woken.
 * The database and the files are real. The clock is not: it jumps whenever everything waits for it.
 */
export function lambdaJobs(backend, { offsetsMs = {} } = {}) {
  const { clock, runtime: served } = backend;
  const { jobs } = systemOf(served.config);
  const timers = [];
  const underWay = new Set();
  const instances = [];
  const sleep = (ms) => new Promise((resolve) => timers.push({ at: clock.now + ms, resolve }));
  const cloud = {
    /** Each with its `name`, `from`, `to` once it has ended, and `calls` to AWS. */
    runs: [],
    measured: [],
    /** Set it to lose every wake-up. */
    losesWakeUps: false,
    pass,
  };

  function track(work) {
    const ended = Promise.allSettled([work]).then(() => underWay.delete(ended));
    underWay.add(ended);
    return work;
  }

  /** A process of its own, with its own caches. */
  function newRuntime(instance = { run: { calls: [] }, waits: 0 }) {
    function wait(ms) {
      instance.waits++;
      return sleep(ms).then(() => void instance.waits--);
    }
    const slowly =
      (service, call) =>
      async (...args) => {
        instance.run.calls.push(service);
        await wait(ASSUMED_MS.call);
        return track(call(...args));
      };
    const slow = (service, calls) =>
      Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, slowly(service, call)]));
    const { db, log, exportStorage } = served;
    const client = Object.create(db.client);
    client.send = slowly("dynamodb", (...args) => db.client.send(...args));
    return {
      ...served,
      db: { ...db, client },
      log: {
        ...log,
        files: slow("s3", log.files),
        secret: () => track(log.secret()),
        webhookSecret: () => track(log.webhookSecret()),
      },
      exportStorage: { ...exportStorage, files: slow("s3", exportStorage.files) },
      fetch: slowly("out", async (url, request) => {
        const response = await served.fetch(url, request);
        return new Response(await response.arrayBuffer(), response);
      }),
      elapsed: () => clock.now,
      sleep: wait,
      onCommits: toStream,
      catchUp: undefined,
      onlyServer: false,
    };
  }

  const warm = Object.fromEntries(jobs.map((job) => [functionOf(job), []]));
  function coldStart(name) {
    const measure = (metric, value) => cloud.measured.push({ metric, value, at: clock.now });
    const instance = { run: undefined, handle: undefined, db: undefined, passes: 0, waits: 0 };
    const runtime = newRuntime(instance);
    const counted = (job) => ({
      ...job,
      run(_runners, pass) {
        instance.passes++;
        return job.run(runtime, pass).finally(() => instance.passes--);
      },
    });
    instances.push(instance);
    // The runner's own ticks go on during a pass, and are none of its waits.
    const handle = jobFunction({ ...runtime, sleep }, { name, jobs: jobs.map(counted), measure, start });
    return Object.assign(instance, { handle, db: runtime.db });
  }

  async function invoke(name, event) {
    const instance = warm[name].pop() ?? coldStart(name);
    const run = { name, isWoken: "woken" in event, from: clock.now, to: undefined, calls: [], error: undefined };
    cloud.runs.push(run);
    instance.run = run;
    // The check of the tables' home is repeated each minute, but by the real clock.
    if (!run.isWoken) instance.db.home = awsHome(instance.db);
    const timeoutMs = 1000 * (60 + budgetSecondsOf(jobs.find((job) => job.name === name)));
    await instance.handle(event, timeoutMs, new AbortController().signal).catch((error) => (run.error = error));
    run.to = clock.now;
    warm[name].push(instance);
  }

  async function start(name, event) {
    if (!cloud.losesWakeUps) sleep(ASSUMED_MS.start).then(() => invoke(name, event));
  }

  // The stream has several readers at once, and they take turns.
  const readers = [1, 2, 3, 4].map(() => commitWaker(newRuntime(), jobs, start));
  function toStream(commits) {
    readers.push(readers.shift());
    sleep(ASSUMED_MS.stream).then(() => readers[0](commits));
  }
  served.onCommits = toStream;

  async function keepSchedule({ name, periodMinutes }) {
    for (await sleep(offsetsMs[name] ?? 0); ; await sleep(periodMinutes * 60_000)) invoke(name, {});
  }
  for (const job of neededJobs(jobs, served.config)) if (!job.runsIn) keepSchedule(job);

  /** A pass that does not wait for the clock waits for something real, such as an import. */
  const isWorking = () => underWay.size > 0 || instances.some(({ passes, waits }) => passes > 0 && waits === 0);

  async function pass(seconds) {
    const end = clock.now + 1000 * seconds;
    for (;;) {
      for (await setImmediate(); isWorking(); await setImmediate()) await Promise.all(underWay);
      if (clock.now === end && timers.every(({ at }) => at > end)) return;
      clock.now = Math.max(clock.now, Math.min(end, ...timers.map(({ at }) => at)));
      for (const timer of timers.splice(0)) timer.at > clock.now ? timers.push(timer) : timer.resolve();
    }
  }

  return cloud;
}
