import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parseConfig } from "../../functions/setup.ts";
import { startBackend } from "../support/backend.ts";
import { caller, verdict } from "../support/callers.ts";
import { dealHoldem, HEADS_UP, MACHINE, showDown } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { currencies: { JPY: {}, mBTC: { decimals: 5 }, UNUSED: { decimals: 1 } } } });
});
afterAll(() => backend.stop());

it("withdraws all of the balance, once for its reference, and finds the entry by it", async () => {
  const { walletPath, post } = await backend.player();
  await post(`${MACHINE}/insertCoins`, { amount: 300 });
  const withdraw = (body) => backend.staff.tryPost(`${walletPath}/withdraw`, body);
  const lookUp = (reference) => backend.staff.tryGet(`${walletPath}/references/${encodeURIComponent(reference)}`);
  expect(verdict(await lookUp("cash out"))).toBe("404 not-found");
  const { entry, wallet } = (await withdraw({ all: true, reference: "cash out" })).body;
  expect([entry.amount, wallet.balance, wallet.meter]).toEqual([99_700, 0, 300]);
  expect(verdict(await withdraw({ all: true, reference: "nothing left" }))).toBe("422 insufficient-funds");
  await post(`${MACHINE}/coinsOut`);
  expect((await withdraw({ all: true, reference: "cash out" })).body).toMatchObject({
    entry,
    wallet: { balance: 300 },
  });
  expect((await lookUp("cash out")).body).toEqual({ entry });
  for (const body of [{}, { all: true, amount: 1 }, { all: false }])
    expect(verdict(await withdraw({ ...body, reference: "r" }))).toBe("400 invalid-request");
});

it("calls every missing field missing, and says what it must be where that is known", async () => {
  const { walletPath, tryPost } = await backend.player();
  expect((await backend.staff.tryPost(`${walletPath}/deposit`)).body.errors).toEqual([
    { path: "amount", message: expect.stringMatching(/^is missing, and must be a whole number of minor units/) },
    { path: "reference", message: "is missing" },
  ]);
  expect((await tryPost("/holdem/rounds/h1-1/bet")).body.detail).toBe(
    "street: is missing, and must be one of flop, turn, river",
  );
});

describe("a currency", () => {
  it("has ISO 4217's decimals, or must name its own", () => {
    const { currencies } = parseConfig({ currencies: { JPY: {}, KWD: {}, mBTC: { decimals: 5 } } });
    expect(Object.entries(currencies).map(([code, { decimals }]) => code + decimals)).toEqual([
      "EUR2",
      "USD2",
      "GBP2",
      "FUN2",
      "JPY0",
      "KWD3",
      "mBTC5",
    ]);
  });

  it.each([
    [{ DOGE: {} }, "currencies.DOGE.decimals: must be given"],
    [{ DOGE: { decimals: 6 } }, "currencies.DOGE.decimals"],
    [{ JPY: { decimals: 2 } }, "must be 0 for JPY"],
    [{ sek: {} }, "must be written SEK"],
    [{ XXX: {} }, "cannot be a currency's code"],
    [{ "S/K": {} }, "must be a currency's code"],
    [{ SEK: { minAnte: 1_000_001 } }, "currencies.SEK.minAnte: must not be over maxAnte"],
  ])("is refused as %j", (currencies, message) => {
    expect(() => parseConfig({ currencies })).toThrow(message);
  });

  it("that was never offered is refused, with the choices", async () => {
    const { body } = await backend.staff.tryGet("/admin/players/p/wallets/SEK");
    expect(body.detail).toBe("currency: must be one of EUR, USD, GBP, FUN, JPY, mBTC, UNUSED");
  });

  it.each([
    ["tryPost", "/admin/sessions", { playerId: "p" }],
    ["tryPost", "/admin/tables", { name: "Main" }],
    ["tryGet", "/admin/reports/daily"],
  ])("that is missing from %s %s is called so, with the choices", async (send, path, body) => {
    const { detail } = (await backend.staff[send](path, body)).body;
    expect(detail).toBe("currency: is missing, and must be one of EUR, USD, GBP, FUN, JPY, mBTC, UNUSED");
  });

  it.each(["€", 978, null])("written as %j is refused, with the choices", async (currency) => {
    const { body } = await backend.staff.tryPost("/admin/sessions", { playerId: "p", currency });
    expect(body.detail).toBe("currency: must be one of EUR, USD, GBP, FUN, JPY, mBTC, UNUSED");
  });

  it("cannot change its decimals once it is used", async () => {
    await backend.player({ currency: "mBTC" });
    await expect(backend.another({ currencies: { mBTC: { decimals: 3 } } })).rejects.toThrow("mBTC is in use with 5");
    const { anyone } = await backend.another({ currencies: { UNUSED: { decimals: 3 } } });
    expect((await anyone.get("/games")).decimals).toMatchObject({ UNUSED: 3, mBTC: 5, JPY: 0 });
  });

  it("that is taken out takes no new bet or deposit, while its round finishes and its money is withdrawn and reported", async () => {
    const before = await backend.player({ currency: "JPY" });
    const round = await dealHoldem(before);
    const { url, staff } = await backend.another({});
    const player = caller(
      url,
      (await staff.post("/admin/sessions", { playerId: before.playerId, currency: "JPY" })).token,
    );
    const { wallet } = await showDown(player, round);
    const refused = [
      await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 }),
      await staff.tryPost(`${before.walletPath}/deposit`, { amount: 1, reference: "r" }),
    ];
    expect(refused.map(verdict)).toEqual(Array(2).fill("422 currency-mismatch"));
    await staff.post(`${before.walletPath}/withdraw`, { all: true, reference: "out" });
    expect(await staff.get("/admin/reports/daily?currency=JPY")).toMatchObject({
      deposits: 100_000,
      withdrawals: wallet.balance,
    });
  });
});
