import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

it("the ten lines in docs/fairness.md give the commitment and the deck of the shuffle's vectors", () => {
  const [, script] = /```js\n(.*?)\n```/s.exec(read("../../docs/fairness.md"));
  expect(script.split("\n").length).toBeLessThanOrEqual(10);
  for (const { serverSeed, clientSeeds, commitment, deck } of JSON.parse(read("../data/shuffles.json"))) {
    const args = ["--input-type=module", "-", serverSeed, clientSeeds.join(",")];
    expect(execFileSync(process.execPath, args, { input: script, encoding: "utf8" })).toBe(`${commitment}\n${deck}\n`);
  }
});
