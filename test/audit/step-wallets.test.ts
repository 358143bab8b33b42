import { afterAll, beforeAll, expect, it } from "vitest";
import { refreshRegistry } from "../../functions/core/registry.ts";
import { intercept } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { atRound, dealHoldem, MACHINE } from "../support/rounds.ts";

let backend;

beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

/** Replays a round in which the player moved coins to the meter, one at a time, before each of two checks. */
async function replayAround(coins) {
  const player = await backend.player();
  const round = await dealHoldem(player);
  await player.post(`${atRound(round)}/bet`, { street: "flop" });
  for (const street of ["turn", "river"]) {
    for (let coin = 0; coin < coins; coin++) await player.post(`${MACHINE}/insertCoins`, { amount: 1 });
    backend.advance(1);
    await player.post(`${atRound(round)}/check`, { street });
  }
  // Or else its read, which falls due every few seconds, could be counted as the replay's.
  await refreshRegistry(backend.runtime);
  let reads = 0;
  const stepAside = intercept(backend.db, (_command, _input, send) => {
    reads++;
    return send();
  });
  const { steps } = await backend.staff.get(`/admin/rounds/${round.id}`).finally(stepAside);
  return { reads, meters: steps.map(({ wallets }) => wallets[0].meter) };
}

it("reads a busy account once, however many steps did not write it", async () => {
  const [quiet, busy] = [await replayAround(0), await replayAround(5)];
  expect(busy.meters).toEqual([0, 0, 0, 5, 10]);
  expect(busy.reads).toBe(quiet.reads + 1);
});

it("still finds the wallet after more play than that one read holds", async () => {
  expect((await replayAround(100)).meters).toEqual([0, 0, 0, 100, 200]);
});
