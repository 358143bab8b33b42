import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { runJob } from "../../functions/core/run-job.ts";

/** Runs a job by a clock that jumps, and lists the second of each pass by lane. */
function run(job, pace = {}) {
  let ms = 0;
  const passes = {};
  const errors = [];
  // The runner itself reads only the registry of casinos, which is empty here.
  const db = { tables: {}, client: { send: async () => ({}) } };
  const runtime = {
    db,
    now: () => ms,
    elapsed: () => ms,
    logger: { error: (_message, { error }) => errors.push(error.message) },
  };
  const declared = {
    name: "Test",
    lanes: job.lanes && (() => job.lanes(ms / 1000)),
    eager: job.eager,
    dueLanes: job.dueLanes && (() => job.dueLanes(ms / 1000)),
    async run(_runtime, { lane }) {
      passes[lane] = [...(passes[lane] ?? []), ms / 1000];
      return job.run(lane, ms / 1000);
    },
  };
  const sleep = (wait) => setImmediate().then(() => (ms += wait));
  const { signal } = new AbortController();
  const isWoken = () => pace.wokenAt === ms / 1000;
  const ended = runJob(runtime, declared, { runMs: 5000, budgetMs: () => 1000, signal, sleep, isWoken, ...pace });
  return { passes, errors, ended: ended.then(() => ms / 1000) };
}

it("ends at once when no pass is due in the time that is left", async () => {
  const { passes, ended } = run({ run: () => 15_000 });
  expect([await ended, passes]).toEqual([0, { "": [0] }]);
});

it("makes one pass even with no time", async () => {
  const { passes, ended } = run({ run: () => 0 }, { runMs: -1 });
  await ended;
  expect(passes).toEqual({ "": [0] });
});

it("gives each lane the pause that it asks for, and lets a slow one hold up no other", async () => {
  let release;
  const slow = new Promise((resolve) => (release = resolve));
  const { passes, ended } = run({
    lanes: () => ["slow", "quick", "calm"],
    run(lane, second) {
      if (second === 5) release(null);
      return { slow, quick: 1000, calm: 2000 }[lane];
    },
  });
  await ended;
  expect(passes).toEqual({ slow: [0], quick: [0, 1, 2, 3, 4, 5], calm: [0, 2, 4] });
});

it("follows lanes that come and go while it runs, and keeps them while they cannot be listed", async () => {
  const lanes = (second) => (second === 3 ? Promise.reject(new Error("no list")) : [second < 2 ? "old" : "new"]);
  const { passes, errors, ended } = run({ lanes, run: () => 1000 });
  await ended;
  expect([passes, errors]).toEqual([{ old: [0, 1], new: [2, 3, 4, 5] }, ["no list"]]);
});

it("cuts a rest short when it is woken, or when the rest is longer than its host allows", async () => {
  const { passes, ended } = run({ run: () => null }, { runMs: 8000, longestRestMs: 5000, wokenAt: 2 });
  await ended;
  expect(passes).toEqual({ "": [0, 2, 7] });
});

it("tries an eager job's failed pass again, and fails only if a lane's last pass did", async () => {
  const failingUntil = (end) => (_lane, second) => (second < end ? Promise.reject(new Error(`at ${second}`)) : null);
  const mended = run({ eager: "always", run: failingUntil(3) });
  await mended.ended;
  expect([mended.passes, mended.errors]).toEqual([{ "": [0, 2, 4] }, ["at 0", "at 2"]]);
  await expect(run({ eager: "always", run: failingUntil(9) }).ended).rejects.toThrow("at 4");
  await expect(run({ run: failingUntil(9) }).ended).rejects.toThrow("at 0");
});

it("goes on asking for lanes while there are none, if they come and go with the work", async () => {
  const asked = [];
  const { passes, ended } = run({
    dueLanes: (second) => ({ names: asked.push(second) === 2 ? ["acme"] : [], againInMs: 2000 }),
    run: () => null,
  });
  await ended;
  expect([asked, passes]).toEqual([[0, 2, 4], { acme: [2] }]);
});
