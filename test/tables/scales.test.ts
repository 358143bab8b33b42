import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { HOUSE_ID, houseAggregate } from "../../domain/books/house.ts";
import { executeAs, SYSTEM } from "../../functions/core/commands/execute.ts";
import { registerWallet } from "../../functions/core/commands/registers.ts";
import { writeAlone } from "../../functions/store/transaction.ts";
import { startBackend } from "../support/backend.ts";

const currencies = {
  JPY: {},
  BRL: {},
  IDR: {},
  SEK: { scale: 2 },
  INR: { maxAnte: 5000 },
  BIT: { decimals: 5, scale: 0.01 },
};

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { currencies } });
});
afterAll(() => backend.stop());

async function stakesIn(server, currency) {
  const [holdem, deuces] = (await server.anyone.get(`/games?currency=${currency}`)).games;
  const { minAnte, maxAnte } = holdem.ruleSets[0].limits;
  return [minAnte, maxAnte, deuces.coinValues];
}

/** Those of the deposits that are significant events. */
async function largeAmong(server, currency, amounts) {
  for (const balance of amounts) await server.player({ currency, balance });
  const { items } = await server.staff.get(`/admin/significant-events?type=large-deposit&currency=${currency}`);
  return items.map(({ amount }) => amount);
}

describe("a currency's defaults", () => {
  it.each([
    ["JPY", 200, 100_000, [25, 100, 500]],
    ["BRL", 1000, 500_000, [125, 500, 2500]],
    ["IDR", 4_000_000, 100_000_000, [500_000, 2_000_000, 10_000_000]],
    ["SEK", 400, 200_000, [50, 200, 1000]],
    ["INR", 200, 5000, [2500, 10_000, 50_000]],
    ["BIT", 2, 1000, [1, 5]],
  ])("are scaled for %s, within the cap and what is set by hand", async (currency, ...stakes) => {
    expect(await stakesIn(backend, currency)).toEqual(stakes);
  });

  it("scale what is significant too", async () => {
    expect(await largeAmong(backend, "BRL", [4_999_999, 5_000_000])).toEqual([5_000_000]);
    expect(await largeAmong(backend, "SEK", [1_999_999, 2_000_000])).toEqual([2_000_000]);
  });

  it("stay unscaled where a release without scales had the currency in use", async () => {
    await executeAs(backend.runtime, SYSTEM, async (unit) => {
      const added = ["MXN", "NOK"].map((currency) => ({ type: "currency-added", currency, decimals: 2 }));
      (await unit.load(houseAggregate, HOUSE_ID)).append(added);
      return null;
    });
    const config = { currencies: { ...currencies, MXN: {}, NOK: {} } };
    await putInUse(backend, "MXN");
    const tooHigh = { currencies: { ...config.currencies, MXN: { minAnte: 200_000 } } };
    await expect(backend.another(tooHigh)).rejects.toThrow("currencies.MXN.minAnte: must not be over maxAnte");

    const upgraded = await backend.another(config);
    await upgraded.player({ currency: "NOK" });
    for (const server of [upgraded, await backend.another(config)]) {
      expect(await stakesIn(server, "MXN")).toEqual([200, 100_000, [25, 100, 500]]);
      expect(await stakesIn(server, "NOK")).toEqual([2000, 1_000_000, [250, 1000, 5000]]);
    }
    expect(await largeAmong(upgraded, "MXN", [999_999, 1_000_000])).toEqual([1_000_000]);
  });
});

/** Enters a wallet in the list of them, as its first deposit did. */
function putInUse({ runtime }, currency) {
  return writeAlone(runtime.db, registerWallet(runtime.db, { playerId: "early", currency }));
}
