import { afterAll, beforeAll, expect, it } from "vitest";
import { simulate } from "./simulate.ts";
import { openStage } from "./stage.ts";

let stage;

beforeAll(async () => {
  stage = await openStage();
});
afterAll(() => stage.close());

it("breaks no invariant in a short run", async () => {
  const runs = await Promise.all([1, 2, 3].map((seed) => simulate(stage, { seed, commands: 140 })));
  expect(runs.flatMap(({ violations }) => violations)).toEqual([]);
  expect(runs.flatMap(({ counts }) => Object.keys(counts))).toEqual(
    expect.arrayContaining([
      ...["conflict", "throttled", "timeout before", "timeout after", "late write"].map((name) => `faults: ${name}`),
      ...["crash after", "lost answer", "double click", "repeated stream record"].map((name) => `faults: ${name}`),
      ...["Deuces Wild", "heads-up", "shared"].map((game) => `rounds: ${game} settled`),
    ]),
  );
});

it("makes the same calls and gets the same answers for one seed, through the SDK as through the lean client", async () => {
  async function traceOf(options) {
    const trace = [];
    const { violations } = await simulate(stage, { ...options, commands: 40, onTrace: (line) => trace.push(line) });
    expect(violations).toEqual([]);
    return trace;
  }
  const [first, second] = await Promise.all([traceOf({ seed: 4 }), traceOf({ seed: 4, throughSdk: true })]);
  const parting = first.findIndex((line, index) => line !== second[index]);
  expect(second[parting]).toBe(first[parting]);
  expect(second.length).toBe(first.length);
  expect(first.length).toBeGreaterThan(500);
});
