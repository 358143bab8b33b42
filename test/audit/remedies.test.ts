import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { commitmentOf, shuffle } from "../../domain/fairness/shuffle.ts";
import { deucesWildCategory } from "../../domain/games/deuces-wild/category.ts";
import { machineIdOf } from "../../domain/games/deuces-wild/game.ts";
import { machineAggregate } from "../../domain/games/deuces-wild/machine.ts";
import { unseal } from "../../functions/core/keys/sealing.ts";
import { loadStream } from "../../functions/store/streams.ts";
import { startBackend } from "../support/backend.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  playHoldem,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { voidRound } from "./floor.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const WHOLE = { balance: 100_000, meter: 0, inPlay: 0 };
const tryVoid = (round, body = { reason: "Fault" }, headers = {}, staff = backend.staff) =>
  staff.tryPost(`/admin/rounds/${round.id}/void`, body, headers);
const ledgerOf = (player) => everything(backend.staff, `${player.walletPath}/ledger`);

/** Stakes 500 and wins 2,000, by looking at the waiting seed and choosing a client seed to suit. */
async function winOnTheMachine(player) {
  await player.post(`${MACHINE}/betMax`);
  const { state } = await loadStream(backend.db, machineAggregate, machineIdOf(player));
  const serverSeed = unseal(await backend.runtime.sealingKeys(), state.next);
  let clientSeed = 0;
  while (deucesWildCategory(shuffle(serverSeed, [`${clientSeed}`]).slice(0, 5)) !== "four-of-a-kind") clientSeed++;
  return (await playDeucesWild(player, { clientSeed: `${clientSeed}` }, [0, 1, 2, 3, 4])).round;
}

describe("a void", () => {
  it.each([
    [
      "an undealt bet",
      async (player) => (await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000 })).round,
      playHoldem,
    ],
    ["a live heads-up round", (player) => dealHoldem(player, { ante: 1000, bonus: 100 }), playHoldem],
    ["a settled heads-up round", async (player) => (await playHoldem(player)).round, playHoldem],
    ["a live hand", dealDeucesWild, playDeucesWild],
  ])("of %s returns the stakes, reveals the seed and frees the venue", async (_, start, playAgain) => {
    const player = await backend.player();
    const live = await start(player);
    const { round } = await voidRound(backend, live);
    expect(round).toMatchObject({ status: "voided", deadline: null, actions: [] });
    expect(commitmentOf(round.fairness.serverSeed)).toBe(live.fairness.commitment);
    const { balance, meter, inPlay } = await player.funds();
    expect([balance + meter, inPlay]).toEqual([100_000, 0]);
    const next = round.game === "deuces-wild" ? "draw" : "fold";
    expect(verdict(await player.tryPost(`${atRound(round)}/${next}`))).toBe("409 wrong-phase");
    expect((await playAgain(player)).round.status).toBe("settled");
  });

  it.each([
    ["live", (_, round) => round],
    ["settled", showDownShared],
  ])("of a %s shared round makes every seat whole once, however many ask at the same time", async (_, playOn) => {
    const seated = await seatPlayers(backend, 3);
    const round = await playOn(seated, await dealShared(seated, { ante: 1000, bonus: 200 }));
    await seated.players[2].post(`${seated.path}/leave`);
    const answers = await Promise.all([tryVoid(round), tryVoid(round), tryVoid(round)]);
    expect(answers.map(verdict).sort()).toEqual(["200", "409 already-voided", "409 already-voided"]);
    for (const player of seated.players) {
      expect(await player.funds()).toEqual(WHOLE);
      expect((await ledgerOf(player))[0]).toMatchObject({ type: "void", roundId: round.id, actor: { id: "staff-1" } });
    }
    expect((await dealShared({ ...seated, players: seated.players.slice(0, 2) })).status).toBe("playing");
  });

  it("that races the last decision leaves the wallet whole, whichever wins", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    const [voided] = await Promise.all([tryVoid(round), player.tryPost(`${atRound(round)}/fold`)]);
    expect([verdict(voided), await player.funds()]).toEqual(["200", WHOLE]);
  });

  it("of an old round leaves the one in progress alone, and keeps what was staked and paid", async () => {
    const player = await backend.player();
    const won = await winOnTheMachine(player);
    const live = await dealDeucesWild(player);
    expect((await voidRound(backend, won)).round).toMatchObject({ staked: 500, paid: 2000 });
    expect(await player.funds()).toEqual({ balance: 99_000, meter: 500, inPlay: 500 });
    expect((await player.post(`${atRound(live)}/draw`)).round.status).toBe("settled");
  });

  it("takes a win off the meter first, then overdraws, which blocks rounds and withdrawals until put right", async () => {
    const player = await backend.player({ balance: 500 });
    const round = await winOnTheMachine(player);
    const move = (how, amount, more) =>
      backend.staff.tryPost(`${player.walletPath}/${how}`, { amount, reference: `${how}${amount}`, ...more });
    await player.post(`${MACHINE}/coinsOut`);
    await move("withdraw", 1700);
    await player.post(`${MACHINE}/insertCoins`, { amount: 300 });
    await voidRound(backend, round);
    expect((await ledgerOf(player)).slice(0, 3).map(({ amount, from, to }) => `${amount} ${from} ${to}`)).toEqual([
      "1200 balance house",
      "800 meter house",
      "500 house meter",
    ]);
    expect(await player.funds()).toEqual({ balance: -1200, meter: 0, inPlay: 0 });
    const blocked = [
      await move("withdraw", 1),
      await move("adjust", -1, { reason: "Fee" }),
      await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 }),
      await player.tryPost(`${MACHINE}/insertCoins`, { amount: 25 }),
      await player.tryPost(`${MACHINE}/deal`),
    ];
    expect(blocked.map(verdict)).toEqual(Array(5).fill("422 insufficient-funds"));
    expect((await backend.staff.get(`/admin/rounds/${round.id}`)).verification.ok).toBe(true);
    await move("adjust", 1200, { reason: "Written off" });
    await move("deposit", 500);
    expect((await dealDeucesWild(player)).status).toBe("playing");
  });

  it("needs an operator, a reason and something to void, and answers a repeat as it did the first time", async () => {
    const player = await backend.player();
    const { round: cancelled } = await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000 });
    await player.post(`${HEADS_UP}/removeBet`);
    const { round } = await playHoldem(player);
    const refused = [
      await tryVoid(round, undefined, {}, backend.staffWith(["cashier", "auditor"])),
      await tryVoid(round, {}),
      await tryVoid(round, { reason: " \n" }),
      await tryVoid(cancelled),
      await tryVoid({ id: `${round.id}0` }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([403, 400, 400, 409, 404]);
    const once = key();
    const first = await tryVoid(round, undefined, once);
    expect([first.status, (await tryVoid(round, undefined, once)).text]).toEqual([200, first.text]);
    expect(await player.funds()).toEqual(WHOLE);
  });
});

describe("an adjustment", () => {
  const adjust = (player, body, staff = backend.staff) =>
    staff.tryPost(`${player.walletPath}/adjust`, { reference: "case-1", reason: "Goodwill", ...body });

  it("is booked against the house once for its reference, with who and why for staff only", async () => {
    const player = await backend.player();
    const { round } = await voidRound(backend, await dealHoldem(player));
    const { entry } = (await adjust(player, { amount: 250, roundId: round.id })).body;
    expect(entry).toMatchObject({
      type: "adjustment",
      from: "house",
      roundId: round.id,
      reason: "Goodwill",
      actor: { id: "staff-1" },
    });
    expect((await adjust(player, { amount: 250 })).body.entry).toEqual(entry);
    expect(verdict(await adjust(player, { amount: -250 }))).toBe("422 reference-reused");
    expect((await adjust(player, { amount: -50, reference: "case-2" })).body.entry).toMatchObject({
      amount: 50,
      to: "house",
    });
    expect((await player.funds()).balance).toBe(100_200);
    expect((await player.tryGet("/wallet/ledger")).text).not.toMatch(/Goodwill|staff-1/);
  });

  it("cannot overdraw, be nothing, name another's round, lack a reason or come from a cashier", async () => {
    const player = await backend.player();
    const theirs = await dealHoldem(await backend.player());
    const refused = [
      await adjust(player, { amount: -100_001 }),
      await adjust(player, { amount: 0 }),
      await adjust(player, { amount: 1, roundId: theirs.id }),
      await adjust(player, { amount: 1, reason: "" }),
      await adjust(player, { amount: 1 }, backend.staffWith(["cashier"])),
    ];
    expect(refused.map(({ status }) => status)).toEqual([422, 400, 400, 400, 403]);
    expect(await player.funds()).toEqual(WHOLE);
  });
});

it("the books reconcile after all of these", async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});

it("voids a round only at the version that was seen, if one is named", async () => {
  const player = await backend.player();
  const seen = await dealHoldem(player);
  const { round } = await player.post(`/holdem/rounds/${seen.id}/bet`, { street: "flop" });
  const before = await player.funds();
  const voidAt = ({ id, version }) => backend.staff.tryPost(`/admin/rounds/${id}/void`, { reason: "A test", version });
  expect(await voidAt(seen)).toMatchObject({ status: 409, body: { code: "round-changed", version: round.version } });
  expect(await player.funds()).toEqual(before);
  expect((await voidAt(round)).body.round.status).toBe("voided");
  expect((await voidAt(round)).body.code).toBe("already-voided");
});
