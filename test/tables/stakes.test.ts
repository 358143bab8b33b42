import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { listGames } from "../../client/index.ts";
import { chipsFor } from "../../domain/games/holdem-bonus/chips.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { rehashFile } from "../audit/tampering.ts";
import { startBackend } from "../support/backend.ts";
import { caller, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, dealDeucesWild, dealHoldem, HEADS_UP, MACHINE, playDeucesWild, showDown } from "../support/rounds.ts";

const DEFAULTS = { minAnte: 200, maxAnte: 100_000, minBonus: 100, maxBonus: 2500 };
const KRONOR = { minAnte: 1000, maxAnte: 500_000, minBonus: 500, maxBonus: 25_000 };
const SEK = { ...KRONOR, coinValues: [100, 1000, 2500] };

let backend;
let later;
beforeAll(async () => {
  backend = await startBackend({ config: { currencies: { SEK, JPY: {} } } });
  later = await backend.another({ currencies: { EUR: { minAnte: 500, maxAnte: 2000, coinValues: [50, 100] } } });
});
afterAll(async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
  await backend.stop();
});

const afterTheChange = (player) => caller(later.url, player.token);
const swede = () => backend.player({ currency: "SEK", balance: 5_000_000 });

describe("the catalogue", () => {
  it.each([
    [undefined, DEFAULTS, [100, 500, 2500, 10_000, 50_000], [25, 100, 500]],
    ["JPY", DEFAULTS, [100, 500, 2500, 10_000, 50_000], [25, 100, 500]],
    ["SEK", KRONOR, [500, 2500, 10_000, 50_000, 250_000], SEK.coinValues],
  ])("shows the stakes of %s", async (currency, limits, chips, coinValues) => {
    const { games } = await listGames({ url: backend.url, currency });
    expect(games).toMatchObject([{ chips, ruleSets: [{ limits }, { limits }] }, { coinValues }]);
  });

  it.each([
    [{ minAnte: 1, maxAnte: 1, minBonus: 1 }, [1]],
    [{ minAnte: 250, maxAnte: 1000, minBonus: 100 }, [50, 100, 250, 500]],
    [{ minAnte: 333, maxAnte: 10_000, minBonus: 333 }, [250, 500, 1000, 2500, 5000]],
    [{ minAnte: 1, maxAnte: 100_000_000, minBonus: 1 }, [1, 100, 5000, 500_000, 50_000_000]],
  ])("has chips that suit %j", (limits, chips) => expect(chipsFor(limits)).toEqual(chips));
});

describe("Hold'em", () => {
  it("holds a bet to its currency's limits, and says which maximum was passed", async () => {
    const player = await swede();
    expect((await player.get(HEADS_UP)).table.limits).toEqual(KRONOR);
    const { round } = await player.post(`${HEADS_UP}/placeAnte`, { ante: 1, bonus: 1 });
    expect(round).toMatchObject({ limits: KRONOR, seats: [{ bets: { ante: 1000, bonus: 500 } }] });
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 500_000, bonus: 25_000 });
    for (const [bet, maximum] of [
      ["ante", 500_000],
      ["bonus", 25_000],
    ]) {
      const { body } = await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000, [bet]: maximum + 1 });
      expect(body).toMatchObject({ code: "above-maximum", bet, maximum, amount: maximum + 1 });
    }
  });

  it("gives a heads-up table the config's new limits from its next round", async () => {
    const before = await backend.player();
    const player = afterTheChange(before);
    await before.post(`${HEADS_UP}/placeAnte`, { ante: 200 });
    const open = await player.post(`${HEADS_UP}/placeAnte`, { ante: 5000 });
    expect(open).toMatchObject({ table: { limits: { maxAnte: 2000 } }, round: { limits: DEFAULTS } });
    await showDown(player, (await player.post(`${atRound(open.round)}/deal`)).round);
    expect(verdict(await player.tryPost(`${HEADS_UP}/sameBet`))).toBe("422 above-maximum");
    expect((await player.post(`${HEADS_UP}/placeAnte`, { ante: 200 })).round.seats[0].bets.ante).toBe(500);
    expect(verifyEvidence(await player.get(`/rounds/${open.round.id}/evidence`)).ok).toBe(true);
  });

  it("fills in a shared table's limits from its currency", async () => {
    const open = (terms) => backend.staff.tryPost("/admin/tables", { name: "Krona", currency: "SEK", ...terms });
    expect((await open({})).body.table.limits).toEqual(KRONOR);
    expect((await open({ limits: { minAnte: 200_000 } })).body.table.limits).toEqual({ ...KRONOR, minAnte: 200_000 });
    expect((await open({ limits: { maxAnte: 999 } })).body).toMatchObject({ errors: [{ path: "limits.minAnte" }] });
  });
});

describe("a machine", () => {
  it("starts at its currency's smallest coin value, and names the choices for a wrong one", async () => {
    const player = await swede();
    expect((await player.get(MACHINE)).machine).toMatchObject({ coinValue: 100, coinValues: SEK.coinValues });
    for (const action of ["setCoinValue", "deal"]) {
      const { body } = await player.tryPost(`${MACHINE}/${action}`, { coinValue: 25 });
      expect(body).toMatchObject({ status: 400, detail: "coinValue: must be one of 100, 1000, 2500" });
    }
    await player.post(`${MACHINE}/insertCoins`, { amount: 1000 });
    expect((await player.post(`${MACHINE}/deal`)).round).toMatchObject({ coinValue: 100, staked: 100 });
  });

  it("finishes its hand at a coin value that is no longer offered, and then shows the smallest", async () => {
    const before = await backend.player();
    const player = afterTheChange(before);
    const round = await dealDeucesWild(before, { coins: 1, coinValue: 500 });
    expect((await player.get(MACHINE)).machine.coinValue).toBe(500);
    const drawn = await player.post(`${atRound(round)}/draw`);
    expect(drawn).toMatchObject({ round: { staked: 500 }, machine: { coinValue: 50, coinValues: [50, 100] } });
    await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
    expect(verdict(await player.tryPost(`${MACHINE}/deal`, { coinValue: 500 }))).toBe("400 invalid-request");
    expect((await player.post(`${MACHINE}/deal`)).round.staked).toBe(50);
  });

  it("records the coin values only where they are not the default, and is held to them", async () => {
    const evidenceOf = async (player, stake) =>
      player.get(`/rounds/${(await playDeucesWild(player, stake)).round.id}/evidence`);
    expect((await evidenceOf(await backend.player())).commits[0].events[0]).not.toHaveProperty("coinValues");

    const file = await evidenceOf(await swede(), { coinValue: 1000 });
    const [dealt] = file.commits[0].events;
    expect([dealt.coinValues, verifyEvidence(file).ok]).toEqual([SEK.coinValues, true]);
    delete dealt.coinValues;
    rehashFile(file);
    expect(verifyEvidence(file).checks.filter(({ ok }) => !ok)).toContainEqual(
      expect.objectContaining({ name: "decisions" }),
    );
  });

  it("pays out part of its meter, and the rest when it is left idle", async () => {
    const player = await backend.player({ balance: 1000 });
    await player.post(`${MACHINE}/insertCoins`, { amount: 1000 });
    expect(verdict(await player.tryPost(`${MACHINE}/coinsOut`, { amount: 1001 }))).toBe("422 insufficient-funds");
    expect(verdict(await player.tryPost(`${MACHINE}/coinsOut`, { amount: 0 }))).toBe("400 invalid-request");
    expect((await player.post(`${MACHINE}/coinsOut`, { amount: 333 })).wallet).toMatchObject({
      balance: 333,
      meter: 667,
    });
    backend.advance(902);
    await backend.jobs.timekeeper();
    expect(await player.funds()).toEqual({ balance: 1000, meter: 0, inPlay: 0 });
  });
});

it("finishes the rounds of a currency that has been taken out of the config, and opens no table in it", async () => {
  const before = await swede();
  const player = afterTheChange(before);
  const rounds = [await dealHoldem(before, { ante: 200_000 }), await dealDeucesWild(before, { coinValue: 2500 })];
  await showDown(player, rounds[0]);
  await player.post(`${atRound(rounds[1])}/draw`);
  await player.post(`${MACHINE}/coinsOut`);
  expect(await before.funds()).toMatchObject({ meter: 0, inPlay: 0 });
  for (const { id } of rounds) expect(verifyEvidence(await player.get(`/rounds/${id}/evidence`)).ok).toBe(true);
  const { body } = await later.staff.tryPost("/admin/tables", { name: "Late", currency: "SEK" });
  expect(body).toMatchObject({ status: 400, errors: [{ path: "currency" }] });
});
