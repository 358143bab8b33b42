import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { key } from "../support/callers.ts";
import { fillLedger } from "../support/long-ledger.ts";
import { atRound, HEADS_UP, MACHINE } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

/** Sends every heads-up and Deuces Wild command with a key, each after any cache has gone stale. */
async function playEverything(player) {
  const usages = [];
  let round;
  async function send(path, body = {}) {
    backend.advance(30);
    const usage = await usageOf(backend.db, () => player.post(path, body, key()));
    round = usage.result.round ?? round;
    usages.push({ ...usage, name: path.replace(/\/rounds\/[^/]+/, "/round") });
  }
  await send(`${HEADS_UP}/placeAnte`, { ante: 200 });
  await send(`${HEADS_UP}/removeBet`);
  await send(`${HEADS_UP}/placeAnte`, { ante: 500, bonus: 100 });
  await send(`${HEADS_UP}/doubleBet`);
  await send(`${atRound(round)}/deal`);
  await send(`${atRound(round)}/bet`, { street: "flop" });
  await send(`${atRound(round)}/check`, { street: "turn" });
  await send(`${atRound(round)}/bet`, { street: "river" });
  await send(`${HEADS_UP}/sameBet`);
  await send(`${HEADS_UP}/rebet`);
  await send(`${atRound(round)}/fold`);
  await send(`${MACHINE}/insertCoins`, { amount: 5000 });
  await send(`${MACHINE}/setCoinValue`, { coinValue: 100 });
  await send(`${MACHINE}/betOne`);
  await send(`${MACHINE}/betMax`);
  await send(`${MACHINE}/deal`);
  await send(`${atRound(round)}/hold`, { positions: [0] });
  await send(`${atRound(round)}/draw`);
  await send(`${MACHINE}/coinsOut`);
  return usages;
}

describe("an uncontended command", () => {
  it("makes two round trips, or three if it has to find a table's open round", async () => {
    const usages = await playEverything(await backend.player());
    const threes = usages
      .filter(({ roundTrips }) => roundTrips !== 2)
      .map(({ name, roundTrips }) => [name, roundTrips]);
    expect(threes).toEqual(["removeBet", "doubleBet", "rebet"].map((action) => [`${HEADS_UP}/${action}`, 3]));
    for (const { calls } of usages)
      expect(calls.filter(({ name }) => name === "TransactWriteItems")).toEqual([calls.at(-1)]);
  });

  it("reads no more for a wallet with 10,000 entries than for a new one", async () => {
    const [young, old] = [await backend.player(), await backend.player()];
    await fillLedger(backend.runtime, old, 10_000);
    expect((await old.funds()).balance).toBe(110_000);
    const reads = async (player) =>
      (await playEverything(player)).map(({ name, reads, itemsRead, readUnits }) => ({
        name,
        reads,
        itemsRead,
        readUnits,
      }));
    expect(await reads(old)).toEqual(await reads(young));
  });
});

describe("a Deuces Wild deal and draw", () => {
  it("cost at most 21 write units, with keys and the index", async () => {
    const player = await backend.player({ playerId: "3f2b8c1e-5a47-4d09-9c61-7e0d2a4b6f83", balance: 10_000_000 });
    await player.post(`${MACHINE}/insertCoins`, { amount: 1_000_000 });
    const costs = [];
    for (let hand = 0; hand < 15; hand++) {
      backend.advance(3);
      const { machine } = await player.get(MACHINE);
      const { writeUnits } = await usageOf(backend.db, async () => {
        const stake = {
          coins: 5,
          coinValue: 500,
          clientSeed: "0123456789abcdef0123456789abcdef",
          commitment: machine.nextCommitment,
        };
        const { round } = await player.post(`${MACHINE}/deal`, stake, key());
        await player.post(`${atRound(round)}/draw`, { positions: [0, 1, 2] }, key());
      });
      costs.push(writeUnits);
    }
    expect(Math.max(...costs)).toBeLessThanOrEqual(21);
  });
});
