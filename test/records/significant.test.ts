import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { noteOutsideChange } from "../../functions/core/commands/notes.ts";
import { exported } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";
import { playDeucesWild, playHoldem } from "../support/rounds.ts";

const TODAY = "2027-03-10";
const config = {
  significantWager: 3000,
  significantTransfer: 500_000,
  currencies: { JPY: { significantWager: 400 }, GBP: { significantWin: 1 } },
  significantSumFactors: { wins: 2000 },
  sessionSeconds: 7 * 86_400,
};

let backend;
beforeAll(async () => {
  backend = await startBackend({ config });
});
afterAll(() => backend.stop());

/** Sums are recorded as the books take in their commits, and are taken in themselves on the next run. */
async function listed(query, server = backend) {
  await server.jobs.projector();
  return everything(server.staff, `/admin/significant-events?${query}`);
}
const amountsOf = async (player, type) =>
  (await listed(`playerId=${player.playerId}&type=${type}`)).map(({ amount }) => amount);
const transfer = (player, way, amount) =>
  backend.staff.post(`${player.walletPath}/${way}`, { amount, reference: crypto.randomUUID() });

describe("a large wager", () => {
  it("is all that a player stakes in a round, from its size on", async () => {
    const player = await backend.player();
    await playHoldem(player, { ante: 500 });
    const { round } = await playHoldem(player, { ante: 1000 });
    const event = { type: "large-wager", playerId: player.playerId, roundId: round.id, amount: 3000 };
    expect(await listed("type=large-wager")).toMatchObject([event]);
    const { rows } = await exported(backend, "significant-events", TODAY);
    expect(rows.filter(({ type }) => type === "large-wager")).toMatchObject([event]);
  });

  it("has each currency's own size, in the list, the export and its manifest", async () => {
    const [yen, euro] = [await backend.player({ currency: "JPY" }), await backend.player()];
    for (const player of [yen, euro]) await playDeucesWild(player);
    expect([await amountsOf(yen, "large-wager"), await amountsOf(euro, "large-wager")]).toEqual([[500], []]);
    const { manifest } = await exported(backend, "significant-events", TODAY, TODAY, { currency: "JPY" });
    expect(manifest.totals.JPY["large-wager"]).toBe(500);
    expect(manifest.thresholds.currencies.JPY).toEqual({ significantWager: 400 });
  });
});

describe("a wallet's sum over a day", () => {
  it("of wagers is recorded once, when it reaches the size, and again on another day", async () => {
    const player = await backend.player();
    const play = async (rounds) => {
      for (let round = 0; round < rounds; round++) await playDeucesWild(player);
      return amountsOf(player, "large-wagers-summed");
    };
    expect([await play(5), await play(1), await play(1)]).toEqual([[], [3000], [3000]]);
    backend.advance(86_400);
    expect([await play(1), await play(6)]).toEqual([[3000], [3500, 3000]]);
  });

  it.each([
    ["deposit", "large-deposits-summed"],
    ["withdraw", "large-withdrawals-summed"],
  ])("of transfers shows a %s that was split to stay under the size", async (way, type) => {
    const player = await backend.player({ balance: way === "deposit" ? 0 : 900_000 });
    await transfer(player, way, 499_999);
    expect(await amountsOf(player, type)).toEqual([]);
    await transfer(player, way, 1);
    expect(await amountsOf(player, type)).toEqual([500_000]);
  });

  it("is no second event for one large transfer", async () => {
    const player = await backend.player({ balance: 600_000 });
    expect((await listed(`playerId=${player.playerId}`)).map(({ type }) => type)).toEqual(["large-deposit"]);
  });

  it("of wins is held against the size times its factor", async () => {
    const player = await backend.player({ currency: "GBP" });
    let won = 0;
    for (let wins = 0; won < 2000 || wins < 2; ) {
      const { paid } = (await playDeucesWild(player)).round;
      [won, wins] = [won + paid, wins + Math.sign(paid)];
    }
    expect(await listed(`playerId=${player.playerId}&type=large-wins-summed`)).toMatchObject([
      { actor: "system", currency: "GBP", amount: won, after: { day: "2027-03-11", size: 2000 } },
    ]);
  });
});

describe("the list", () => {
  it("says who acted and why, newest first, and has what the export has", async () => {
    const player = await backend.player();
    const operator = backend.staffWith(["operator"], "olive");
    for (const act of ["suspend", "reinstate"]) {
      backend.advance(1);
      await operator.post(`/admin/players/${player.playerId}/${act}`, { reason: `To ${act}` });
    }
    expect((await backend.staff.get("/admin/significant-events?limit=2")).items).toMatchObject([
      { type: "reinstated", actorId: "olive", reason: "To reinstate", playerId: player.playerId },
      { type: "suspended", actorId: "olive", reason: "To suspend" },
    ]);
    const { rows } = await exported(backend, "significant-events", TODAY, "2027-03-11");
    const events = (await listed("limit=7")).map(({ id: _id, ...event }) => event);
    expect(events).toHaveLength(rows.length);
    expect(events).toEqual(expect.arrayContaining(rows));
  });

  it("leaves out play money unless it is asked for", async () => {
    const guest = await backend.player({ currency: "FUN", balance: 700_000 });
    const hasGuest = async (query) => (await listed(query)).some(({ playerId }) => playerId === guest.playerId);
    const answers = [];
    for (const query of ["", "type=large-deposit", "currency=FUN", `playerId=${guest.playerId}`])
      answers.push(await hasGuest(query));
    expect(answers).toEqual([false, false, true, true]);
  });

  it("has a change from outside once, however often it is found", async () => {
    const found = () => noteOutsideChange(backend.runtime, "account#ann@3", "The commit was replaced");
    await Promise.all([found(), found()]);
    await found();
    expect(await listed("type=outside-change")).toMatchObject([
      { reference: "account#ann@3", reason: "The commit was replaced" },
    ]);
  });

  it("judges a commit by the sizes of its time, and records their change", async () => {
    const player = await backend.player();
    await playHoldem(player, { ante: 1000 });
    backend.advance(1);
    const restarted = await backend.another({ ...config, significantWager: undefined });
    await playHoldem(await restarted.player({ playerId: player.playerId, balance: 0 }), { ante: 2000 });
    expect(await amountsOf(player, "large-wager")).toEqual([3000]);
    const { rows } = await exported(restarted, "significant-events", TODAY, "2027-03-11", {
      playerId: player.playerId,
    });
    expect(rows.filter(({ type }) => type === "large-wager").map(({ amount }) => amount)).toEqual([3000]);
    expect((await listed("type=setting-changed"))[0]).toMatchObject({
      before: { significantWager: 3000 },
      after: { significantWager: 1_000_000 },
    });
  });
});
