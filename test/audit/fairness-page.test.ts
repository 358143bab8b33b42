import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const page = read("../../docs/auditing/fairness.md");
const [, script] = /```js\n(.*?)\n```/s.exec(page);
const shuffle = (...args) =>
  execFileSync(process.execPath, ["--input-type=module", "-", ...args], { input: script, encoding: "utf8" });

it("the ten lines in docs/auditing/fairness.md give the commitment and the deck of the shuffle's vectors", () => {
  expect(script.split("\n").length).toBeLessThanOrEqual(10);
  for (const { serverSeed, clientSeeds, commitment, deck } of JSON.parse(read("../data/shuffles.json"))) {
    expect(shuffle(serverSeed, clientSeeds.join(","))).toBe(`${commitment}\n${deck}\n`);
  }
});

it("they print what the page's example shows", () => {
  const [, serverSeed, clientSeeds, shown] = /\$ node shuffle\.mjs (\w+) (\S+)\n(.+?)…/s.exec(page);
  expect(shuffle(serverSeed, clientSeeds).slice(0, shown.length)).toBe(shown);
});
