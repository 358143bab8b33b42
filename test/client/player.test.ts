import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createGuest, listGames, playerClient } from "../../client/index.ts";
import { startBackend } from "../support/backend.ts";
import { seatPlayers, seedHashOf } from "../support/rounds.ts";
import { watched } from "./watched.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { guests: true } });
});
afterAll(() => backend.stop());

async function newPlayer(options = {}) {
  const { token } = await backend.player();
  const { sent, fetch } = watched();
  return { sent, player: playerClient({ url: backend.url, token, fetch, ...options }) };
}

describe("the player's client", () => {
  it("hides its seed at a shared table, and reveals it once it has handed over the fixed round", async () => {
    const kept = [];
    const hideSeeds = { keep: (round) => kept.push(round) };
    const { sent, player } = await newPlayer({ chooseSeed: () => "mine", hideSeeds });
    const { holdem } = player;
    const seated = await holdem.join(await holdem.table((await seatPlayers(backend, 0)).table.id), {});
    const { round } = await holdem.deal(await holdem.placeAnte(seated, { ante: 500 }));
    const telling = sent.filter(({ body }) => JSON.stringify(body ?? {}).includes("mine"));
    expect(telling.map(({ path }) => path)).toEqual([`/v1/holdem/rounds/${round.id}/reveal`]);
    expect(kept).toMatchObject([{ id: round.id, seats: [{ seedHash: seedHashOf("mine") }] }]);
    expect(round).toMatchObject({ street: "flop", fairness: { clientSeeds: ["mine"] } });
  });

  it("answers each Hold'em command with what a read of the table would", async () => {
    const { holdem } = (await newPlayer()).player;
    const moves = [
      (seen) => holdem.placeAnte(seen, { ante: 500, bonus: 100 }),
      holdem.doubleBet,
      holdem.deal,
      holdem.bet,
      holdem.check,
      holdem.bet,
      holdem.sameBet,
      holdem.removeBet,
      (seen) => holdem.rebet(seen, { withBonus: true }),
      holdem.fold,
    ];
    let seen = await holdem.table("heads-up");
    for (const move of moves) {
      seen = await move(seen);
      expect(seen).toEqual({ ...(await holdem.table("heads-up")), wallet: seen.wallet });
    }
    expect(seen.lastRound.seats[0]).toMatchObject({ result: "fold", bets: { ante: 1000, bonus: 100 } });
  });

  it("sends a seed with the commitment that it has seen, from the first round on, and a new one for each deck", async () => {
    const { player, sent } = await newPlayer();
    const { holdem } = player;
    const seen = await holdem.table("heads-up");
    const bet = await holdem.placeAnte(seen, { ante: 200 });
    const [clientSeed] = bet.round.fairness.clientSeeds;
    expect(sent.at(-1).body).toEqual({ ante: 200, commitment: seen.table.nextCommitment, clientSeed });
    const first = await holdem.fold(await holdem.deal(bet));
    const second = await holdem.rebet(first, {});
    expect(sent.at(-1).body.commitment).toBe(first.table.nextCommitment);
    const seeds = [first.lastRound, second.round].map(({ fairness }) => fairness.clientSeeds[0]);
    expect(seeds.join()).toMatch(/^[0-9a-f]{32},[0-9a-f]{32}$/);
    expect(seeds[0]).not.toBe(seeds[1]);
  });

  it("stakes nothing from a view that is out of date", async () => {
    const { holdem } = (await newPlayer()).player;
    const empty = await holdem.table("heads-up");
    await expect(holdem.deal(empty)).rejects.toMatchObject({ code: "wrong-phase", uncertain: false });
    const dealt = await holdem.deal(await holdem.placeAnte(empty, { ante: 200 }));
    const turn = await holdem.bet(dealt);
    await expect(holdem.bet(dealt)).rejects.toMatchObject({ code: "wrong-phase", status: 409 });
    const ended = await holdem.check(await holdem.check(turn));
    await holdem.fold(await holdem.rebet(ended, {}));
    await expect(holdem.rebet(ended, {})).rejects.toMatchObject({ code: "commitment-changed" });
  });

  it("deals the stake and draws to the holds that were seen, whatever another window did", async () => {
    const { deucesWild } = (await newPlayer({ chooseSeed: () => "lucky" })).player;
    const funded = await deucesWild.insertCoins(await deucesWild.machine(), 5000);
    const seen = await deucesWild.betOne(funded);
    await deucesWild.betMax(await deucesWild.setCoinValue(seen, 500));
    const dealt = await deucesWild.deal(seen);
    expect(dealt.round).toMatchObject({ staked: 50, fairness: { clientSeeds: ["lucky"] } });

    const emptied = await deucesWild.coinsOut(await deucesWild.hold(dealt, [4]));
    expect(emptied).toMatchObject({ round: { held: [4] }, machine: { meter: 0 } });
    const drawn = await deucesWild.draw(dealt, [0, 1]);
    expect(drawn).toMatchObject({ round: null, lastRound: { held: [0, 1], status: "settled" } });
  });

  it("polls by ETag, and knows the server's time", async () => {
    const { player, sent } = await newPlayer();
    const [first, again] = [await player.holdem.table("heads-up"), await player.holdem.table("heads-up")];
    expect(sent.map(({ status }) => status)).toEqual([200, 304]);
    expect(again).toEqual(first);
    expect(Math.abs(player.now() - backend.clock.now)).toBeLessThan(60_000);
  });

  it("reaches the rest of a guest's routes", async () => {
    const url = `${backend.url}/`;
    expect((await listGames({ url })).guests).toBe(true);
    const player = playerClient({ url, token: (await createGuest({ url })).token });
    const { holdem } = player;
    const [table] = [(await backend.staff.post("/admin/tables", { name: "Open", currency: "FUN" })).table];
    expect((await holdem.tables({ limit: 200 })).items.map(({ id }) => id)).toContain(table.id);
    const seated = await holdem.join(await holdem.table(table.id), { seat: 3 });
    const dealt = await holdem.deal(await holdem.placeAnte(seated, { ante: 200 }));
    const { id } = dealt.round;
    expect((await player.advice(id)).choices).toHaveLength(2);
    await holdem.leave(dealt);

    expect((await player.round(id)).round.seats).toMatchObject([{ seat: 3, result: "fold" }]);
    expect((await player.rounds({ status: "settled", cursor: undefined })).items).toHaveLength(1);
    expect((await player.evidence(id)).roundId).toBe(id);
    expect((await player.wallet()).wallet.balance).toBe(99_800);
    expect((await player.ledger({ limit: 1 })).items).toMatchObject([{ type: "collect" }]);
    expect((await player.statement()).statement.net).toBe(-200);
    await player.setLimit({ kind: "loss", period: "week", amount: 1000 });
    await player.exclude({ days: null });
    expect((await player.protection()).protection).toMatchObject({
      limits: [{ remaining: 800 }],
      exclusion: { until: null },
    });
  });
});
