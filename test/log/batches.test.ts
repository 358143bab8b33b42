import { afterAll, beforeAll, expect, it } from "vitest";
import { sequencer } from "../../functions/features/log/sequencer.ts";
import { project } from "../../functions/features/reports/projector/project.ts";
import { collect } from "../../functions/store/database.ts";
import { findHashes } from "../../functions/store/find-commits.ts";
import { daily, intercept } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { reconcile } from "../support/integrity.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";

let backend;
const players = [];
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  while (players.length < 4) players.push(await backend.player());
  await play(players);
  await backend.jobs.projector();
});
afterAll(() => backend.stop());

async function play(some) {
  for (const player of some) {
    backend.advance(1);
    await playDeucesWild(player);
  }
  await sequencer(backend.runtime)();
}

it("adds up the hands of four players in as many calls as one's", async () => {
  async function callsFor(some) {
    await play(some);
    return (await usageOf(backend.db, () => project(backend.runtime))).reads;
  }
  expect(await callsFor(players)).toBe(await callsFor(players.slice(0, 1)));
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});

it("counts the commits that a lagging read has missed", async () => {
  const rounds = async () => (await daily(backend, "day=2027-03-10")).games[0].rounds;
  const before = await rounds();
  await play(players);
  const stepAside = intercept(backend.db, async (_command, { RequestItems = {} }, send) => {
    const result = await send();
    for (const [table, { ConsistentRead }] of Object.entries(RequestItems))
      if (!ConsistentRead) result.output.Responses[table].pop();
    return result;
  });
  await project(backend.runtime).finally(stepAside);
  expect(await rounds()).toBe(before + players.length);
});

it("merges the index's shards by time, whatever the size of a page", async () => {
  const ever = { from: 0, to: Number.MAX_SAFE_INTEGER };
  const [whole] = await collect(findHashes(backend.db, ever, 1000));
  const hashesOf = (found) => found.map(({ hash }) => hash).sort();
  for (const size of [1, 2, 7]) {
    const lists = await collect(findHashes(backend.db, ever, size));
    expect(lists.flat().map(({ at }) => at)).toEqual(whole.map(({ at }) => at).sort((a, b) => a - b));
    expect([hashesOf(lists.flat()), lists.length]).toEqual([hashesOf(whole), Math.ceil(whole.length / size)]);
  }
});
