import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { commitmentFor, deckFor } from "../support/oracle.ts";
import { atRound, dealDeucesWild, MACHINE } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

describe("the machine", () => {
  it("starts at one coin of 25, and commits to its first deck at the first GET", async () => {
    const player = await backend.player();
    const fresh = {
      machine: {
        version: 1,
        coinValue: 25,
        coins: 1,
        coinValues: [25, 100, 500],
        meter: 0,
        credits: 0,
        idleAt: null,
        nextCommitment: expect.stringMatching(/^[0-9a-f]{64}$/),
      },
      round: null,
      lastRound: null,
    };
    const reads = await Promise.all([player.get(MACHINE), player.get(MACHINE)]);
    expect(reads).toEqual([fresh, reads[0]]);
    await player.post(`${MACHINE}/insertCoins`, { amount: 25 });
    const { round } = await player.post(`${MACHINE}/deal`);
    expect(round.fairness.commitment).toBe(reads[0].machine.nextCommitment);
  });

  it("shows the meter as credits, and loses no remainder", async () => {
    const player = await backend.player();
    expect((await player.post(`${MACHINE}/insertCoins`, { amount: 1010 })).machine).toMatchObject({
      meter: 1010,
      credits: 40,
    });
    expect((await player.post(`${MACHINE}/setCoinValue`, { coinValue: 100 })).machine).toMatchObject({
      meter: 1010,
      credits: 10,
    });
    expect((await player.post(`${MACHINE}/coinsOut`)).wallet).toMatchObject({ balance: 100_000, meter: 0 });
    expect(verdict(await player.tryPost(`${MACHINE}/insertCoins`, { amount: 100_001 }))).toBe("422 insufficient-funds");
  });

  it("wraps bet one from five coins to one, and neither button deals", async () => {
    const player = await backend.player();
    const coins = [];
    for (const button of ["betOne", "betOne", "betMax", "betOne", "betMax", "betMax"]) {
      coins.push((await player.post(`${MACHINE}/${button}`)).machine.coins);
    }
    expect(coins).toEqual([2, 3, 5, 1, 5, 5]);
    expect((await player.get(MACHINE)).round).toBeNull();
  });

  it("deals from the meter only, and a refused deal changes no setting", async () => {
    const player = await backend.player();
    await player.post(`${MACHINE}/insertCoins`, { amount: 499 });
    expect(verdict(await player.tryPost(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }))).toBe(
      "422 insufficient-funds",
    );
    expect(verdict(await player.tryPost(`${MACHINE}/deal`, { commitment: "0".repeat(64) }))).toBe(
      "409 commitment-changed",
    );
    expect((await player.get(MACHINE)).machine).toMatchObject({ coins: 1, coinValue: 25, meter: 499 });
  });
});

describe("a hand", () => {
  it("is dealt and drawn from the committed deck, and its win goes onto the meter", async () => {
    const player = await backend.player();
    const { machine } = await player.post(`${MACHINE}/insertCoins`, { amount: 2000 });
    const dealt = await player.post(`${MACHINE}/deal`, {
      coins: 5,
      coinValue: 100,
      clientSeed: "abc",
      commitment: machine.nextCommitment,
    });
    expect(dealt.wallet).toMatchObject({ balance: 98_000, meter: 1500, inPlay: 500 });
    expect(dealt.round).toMatchObject({
      status: "playing",
      actions: ["hold", "draw"],
      staked: 500,
      paid: null,
      held: [],
    });
    await player.post(`${atRound(dealt.round)}/hold`, { positions: [0, 1, 3] });
    expect((await player.post(`${atRound(dealt.round)}/hold`, { positions: [3, 1] })).round.held).toEqual([1, 3]);
    const { round, wallet } = await player.post(`${atRound(dealt.round)}/draw`);

    const deck = deckFor({ serverSeed: round.fairness.serverSeed, clientSeeds: ["abc"] });
    expect(commitmentFor(round.fairness.serverSeed)).toBe(machine.nextCommitment);
    expect(round).toMatchObject({
      status: "settled",
      dealt: deck.slice(0, 5),
      cards: [deck[5], deck[1], deck[6], deck[3], deck[7]],
    });
    expect(wallet).toMatchObject({ balance: 98_000, meter: 1500 + round.paid, inPlay: 0 });
    expect(await player.get(MACHINE)).toMatchObject({
      machine: { coins: 5, coinValue: 100 },
      round: null,
      lastRound: round,
    });
  });

  it("bars a new deal and any change of stake, but not coins in or out", async () => {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    await player.post(`${MACHINE}/insertCoins`, { amount: 5000 });
    for (const [action, body] of [["deal"], ["betOne"], ["betMax"], ["setCoinValue", { coinValue: 25 }]]) {
      expect(verdict(await player.tryPost(`${MACHINE}/${action}`, body))).toBe("409 round-in-progress");
    }
    expect((await player.post(`${MACHINE}/coinsOut`)).wallet).toMatchObject({ balance: 99_500, meter: 0, inPlay: 500 });
    expect((await player.get(MACHINE)).round).toEqual(round);
    await player.post(`${atRound(round)}/draw`);
    for (const action of ["draw", "hold"]) {
      expect(verdict(await player.tryPost(`${atRound(round)}/${action}`, { positions: [] }))).toBe("409 wrong-phase");
    }
  });
});
