import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything, verdict } from "../support/callers.ts";
import { cardsFor, commitmentFor, owedFor } from "../support/oracle.ts";
import { atRound, dealHoldem, HEADS_UP, playHoldem } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const opening = ({ round }) => [round.seats[0].bets.ante, round.seats[0].bets.bonus];

describe("a heads-up round", () => {
  it("goes from the ante to the showdown, and pays what the revealed seed says", async () => {
    const player = await backend.player();
    const placed = await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 500, clientSeed: "first" });
    expect(placed.wallet).toEqual({
      playerId: player.playerId,
      currency: "EUR",
      balance: 98_500,
      meter: 0,
      inPlay: 1500,
    });
    expect(placed.round).toMatchObject({
      status: "betting",
      street: null,
      toAct: null,
      tableId: "heads-up",
      rules: "heads-up",
    });
    const path = atRound(placed.round);

    const dealt = await player.post(`${path}/deal`, { clientSeed: "second" });
    expect(dealt.round).toMatchObject({
      status: "playing",
      street: "flop",
      toAct: 1,
      actions: ["bet", "fold"],
      board: [],
    });
    const flop = await player.post(`${path}/bet`, { street: "flop" });
    expect(flop.round).toMatchObject({
      street: "turn",
      actions: ["bet", "check"],
      dealer: { cards: null },
      fairness: { serverSeed: null },
    });
    expect(flop.wallet).toMatchObject({ balance: 96_500, inPlay: 3500 });
    await player.post(`${path}/bet`, { street: "turn" });
    const { round, wallet } = await player.post(`${path}/check`, { street: "river" });

    const { hands, dealer, board } = cardsFor(round.fairness);
    const [owed] = owedFor(round.fairness, [{ ante: 1000, bonus: 500, flop: 2000, turn: 1000, river: 0 }], false);
    expect(round.fairness.clientSeeds).toEqual(["second"]);
    expect(commitmentFor(round.fairness.serverSeed)).toBe(placed.round.fairness.commitment);
    expect(round).toMatchObject({ status: "settled", actions: [], deadline: null, board, dealer: { cards: dealer } });
    expect(round.seats).toMatchObject([{ cards: hands[0], staked: 4500, paid: owed }]);
    expect(flop.round.board).toEqual(board.slice(0, 3));
    expect(wallet).toMatchObject({ balance: 95_500 + owed, inPlay: 0 });
    expect(await player.get(HEADS_UP)).toMatchObject({ round: null, lastRound: round });

    const entries = (await everything(player, "/wallet/ledger")).reverse().slice(1);
    expect(entries.map(({ type, amount, from, to }) => `${type} ${amount} ${from}>${to}`)).toEqual([
      "stake 1500 balance>inPlay",
      "stake 2000 balance>inPlay",
      "stake 1000 balance>inPlay",
      "collect 4500 inPlay>house",
      ...(owed > 0 ? [`payout ${owed} house>balance`] : []),
    ]);
    expect(entries.at(-1)).toMatchObject({ balance: wallet.balance, inPlay: 0, roundId: round.id });
  });

  it("refuses each act out of its phase, so a double click never bets the next street", async () => {
    const player = await backend.player();
    const { round } = await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000 });
    const attempt = async (action, street = undefined) =>
      verdict(await player.tryPost(`${atRound(round)}/${action}`, { street }));
    const atTable = async (action, body = {}) => verdict(await player.tryPost(`${HEADS_UP}/${action}`, body));

    expect([await attempt("bet", "flop"), await attempt("fold")]).toEqual(Array(2).fill("409 wrong-phase"));
    expect(await attempt("deal")).toBe("200");
    expect([
      await attempt("deal"),
      await attempt("check", "flop"),
      await attempt("bet", "turn"),
      await atTable("removeBet"),
    ]).toEqual(Array(4).fill("409 wrong-phase"));
    expect([
      await atTable("placeAnte", { ante: 500 }),
      await atTable("doubleBet"),
      await atTable("sameBet"),
      await atTable("rebet"),
    ]).toEqual(Array(4).fill("409 round-in-progress"));
    expect(await attempt("bet", "flop")).toBe("200");
    expect([await attempt("bet", "flop"), await attempt("fold"), await attempt("check", "river")]).toEqual(
      Array(3).fill("409 wrong-phase"),
    );
    expect(await player.funds()).toEqual({ balance: 97_000, meter: 0, inPlay: 3000 });
  });

  it("refuses a street bet that the balance cannot pay, and lets the player check instead", async () => {
    const player = await backend.player({ balance: 3000 });
    const path = atRound(await dealHoldem(player));
    await player.post(`${path}/bet`, { street: "flop" });
    expect(verdict(await player.tryPost(`${path}/bet`, { street: "turn" }))).toBe("422 insufficient-funds");
    expect((await player.post(`${path}/check`, { street: "turn" })).round.street).toBe("river");
  });
});

describe("the opening bet", () => {
  it("is raised to the minimums, and refused over the maximums", async () => {
    const player = await backend.player({ balance: 1_000_000 });
    const place = (bet) => player.tryPost(`${HEADS_UP}/placeAnte`, bet);
    expect(opening((await place({ ante: 1, bonus: 1 })).body)).toEqual([200, 100]);
    expect(opening((await place({ ante: 100_000, bonus: 2500 })).body)).toEqual([100_000, 2500]);
    expect(verdict(await place({ ante: 100_001 }))).toBe("422 above-maximum");
    expect(verdict(await place({ ante: 200, bonus: 2501 }))).toBe("422 above-maximum");
    expect(verdict(await player.tryPost(`${HEADS_UP}/doubleBet`))).toBe("422 above-maximum");
    expect(opening((await place({ ante: 300, bonus: 0 })).body)).toEqual([300, 0]);
    expect(await player.funds()).toEqual({ balance: 999_700, meter: 0, inPlay: 300 });
  });

  it("needs cover for the flop bet, counting the bet that it replaces, and reserves none of it", async () => {
    const player = await backend.player({ balance: 3500 });
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 501 }))).toBe(
      "422 insufficient-funds",
    );
    expect(await player.get(HEADS_UP)).toMatchObject({ round: null, table: { version: 1 } });
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 900 });
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 500 });
    await backend.staff.post(`${player.walletPath}/withdraw`, { amount: 2000, reference: "all" });
    expect(await player.funds()).toEqual({ balance: 0, meter: 0, inPlay: 1500 });
  });

  it("can be doubled, which leaves the bonus, and taken back, which cancels the round", async () => {
    const player = await backend.player();
    for (const action of ["doubleBet", "removeBet"])
      expect(verdict(await player.tryPost(`${HEADS_UP}/${action}`))).toBe("409 no-bet");
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 500, clientSeed: "kept" });
    const doubled = await player.post(`${HEADS_UP}/doubleBet`);
    expect([opening(doubled), doubled.round.fairness.clientSeeds]).toEqual([[2000, 500], ["kept"]]);
    const { round, wallet, table } = await player.post(`${HEADS_UP}/removeBet`);
    expect([round.status, wallet.balance, wallet.inPlay]).toEqual(["cancelled", 100_000, 0]);
    expect(commitmentFor(round.fairness.serverSeed)).toBe(round.fairness.commitment);
    expect(table.nextCommitment).not.toBe(round.fairness.commitment);
    expect(await player.get(HEADS_UP)).toMatchObject({ round: null, lastRound: null });
  });

  it("is repeated from the last dealt round by same bet and rebet", async () => {
    const player = await backend.player();
    for (const action of ["sameBet", "rebet"])
      expect(verdict(await player.tryPost(`${HEADS_UP}/${action}`))).toBe("409 no-previous-bet");
    await playHoldem(player, { ante: 700, bonus: 200 });
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 5000 });
    await player.post(`${HEADS_UP}/removeBet`);

    const same = await player.post(`${HEADS_UP}/sameBet`);
    expect([opening(same), same.round.status]).toEqual([[700, 200], "betting"]);
    const withBonus = await player.post(`${HEADS_UP}/rebet`, { withBonus: true, clientSeed: "again" });
    expect([opening(withBonus), withBonus.round.id, withBonus.round.status]).toEqual([
      [700, 200],
      same.round.id,
      "playing",
    ]);
    expect(withBonus.round.fairness.clientSeeds).toEqual(["again"]);
    await player.post(`${atRound(withBonus.round)}/fold`);
    const plain = await player.post(`${HEADS_UP}/rebet`);
    expect([opening(plain), plain.round.status, plain.round.fairness.clientSeeds]).toEqual([[700, 0], "playing", [""]]);
  });

  it("stakes nothing on a commitment other than the one that the player saw", async () => {
    const player = await backend.player();
    const { table, round: old } = await playHoldem(player);
    const before = await player.funds();
    const stale = await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200, commitment: old.fairness.commitment });
    expect([verdict(stale), await player.funds()]).toEqual(["409 commitment-changed", before]);
    const { round, table: later } = await player.post(`${HEADS_UP}/placeAnte`, {
      ante: 200,
      commitment: table.nextCommitment,
    });
    expect(round.fairness.commitment).toBe(table.nextCommitment);
    expect(verdict(await player.tryPost(`${HEADS_UP}/sameBet`, { commitment: later.nextCommitment }))).toBe(
      "409 commitment-changed",
    );
    expect(verdict(await player.tryPost(`${HEADS_UP}/sameBet`, { commitment: table.nextCommitment }))).toBe("200");
  });
});
