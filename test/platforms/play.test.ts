import { verify } from "node:crypto";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import {
  atRound,
  dealHoldem,
  dealShared,
  HEADS_UP,
  MACHINE,
  playHoldem,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { onNextWrite, scan } from "../support/tables.ts";
import { usageOf } from "../support/usage.ts";
import { CENT, startCasino } from "./casino.ts";

let casino;
beforeAll(async () => {
  casino = await startCasino();
});
afterAll(() => casino.stop());

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];
const brief = ({ kind, amount, round_closed }) =>
  `${kind}${amount === undefined ? "" : ` ${amount / CENT}`}${round_closed ? ", closed" : ""}`;
const voidRound = (round) => casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });

async function playHand(player) {
  const { round } = await player.post(...DEAL);
  return player.post(`${atRound(round)}/draw`, { positions: [] });
}

describe("a hand of Deuces Wild", () => {
  it("is one bet and one win, signed, with the protocol's fields, and delivered before the answer", async () => {
    const player = await casino.launch();
    expect(player.calls()).toEqual([]);
    const { round, wallet, machine } = await playHand(player);
    const [bet, win] = player.calls();
    const common = {
      token: player.secret,
      game_code: "deuces-wild",
      user: player.user,
      supplier_user: player.playerId,
      round: round.id,
      currency: "EUR",
      is_free: false,
    };
    expect(bet).toMatchObject({ ...common, path: "/transaction/bet", amount: 500_000n, round_closed: false });
    expect(win).toMatchObject({
      ...common,
      path: "/transaction/win",
      amount: BigInt(round.paid) * CENT,
      round_closed: true,
      reference_transaction_uuid: bet.transaction_uuid,
    });
    expect(player.calls()).toHaveLength(2);
    const { publicKey } = await casino.anyone.get("/platforms/acme/public-key");
    for (const { raw, signature } of [bet, win])
      expect(verify("sha256", Buffer.from(raw), publicKey, Buffer.from(signature, "base64"))).toBe(true);

    const balance = 100_000 - 500 + round.paid;
    expect(wallet).toEqual({
      playerId: player.playerId,
      currency: "EUR",
      balance,
      meter: 0,
      inPlay: 0,
      platform: "acme",
      balanceAt: new Date(casino.clock.now).toISOString(),
      owed: [],
    });
    expect(machine.credits).toBe(Math.floor(balance / 100));
    expect((await casino.staff.get(player.walletPath)).wallet.balance).toBe(balance);
    expect(verifyEvidence(await player.get(`/rounds/${round.id}/evidence`)).ok).toBe(true);
  });

  it("needs no coins: putting them in and taking them out moves nothing", async () => {
    const player = await casino.launch();
    expect((await player.get(MACHINE)).machine.credits).toBe(4000);
    expect((await player.post(`${MACHINE}/insertCoins`, { amount: 999_999 })).wallet).toMatchObject({
      balance: 100_000,
      meter: 0,
    });
    await player.post(`${MACHINE}/coinsOut`);
    expect([player.transactions(), (await player.get("/wallet/ledger")).items]).toEqual([[], []]);
  });

  it("counts in each currency's own decimals, rounds a balance down, and reads one beyond 2^53 exactly", async () => {
    const yen = await casino.launch({ currency: "JPY", balance: 100_099_999n });
    expect((await yen.post(...DEAL)).wallet.balance).toBe(500);
    expect(yen.calls()[0].amount).toBe(50_000_000n);
    const coins = await casino.launch({ currency: "mBTC" });
    await coins.post(...DEAL);
    expect(coins.calls()[0].amount).toBe(500n);
    const rich = await casino.launch({ balance: 9_007_199_254_740_992_999n });
    expect((await rich.get("/wallet")).wallet.balance).toBe(9_007_199_254_740_991);
    casino.wallet.balances.set(rich.user, 90_071_992_547_409_999n);
    expect((await rich.get("/wallet")).wallet.balance).toBe(90_071_992_547_409);
  });

  it("is debited once for one key, however the requests race or repeat", async () => {
    const [player, headers] = [await casino.launch(), key()];
    const answers = await Promise.all([1, 2, 3, 4].map(() => player.post(...DEAL, headers)));
    answers.push(await player.post(...DEAL, headers));
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
    expect(player.transactions().map(brief)).toEqual(["bet 500"]);
  });

  it("gives back the stake of a deal that lost a race with another", async () => {
    const player = await casino.launch();
    const answers = await Promise.all([1, 2, 3].map(() => player.tryPost(...DEAL)));
    expect(answers.map(verdict).sort()).toEqual(["200", "409 round-in-progress", "409 round-in-progress"]);
    expect(player.gain()).toBe(-500);
  });

  it("is paid when the clock finishes it, though the session is long over", async () => {
    const player = await casino.launch();
    const { round } = await player.post(...DEAL);
    casino.advance(2 * 86_400);
    await casino.jobs.timekeeper();
    await casino.work();
    const { paid } = (await casino.staff.get(`/admin/rounds/${round.id}`)).round;
    expect(player.transactions().map(brief)).toEqual(["bet 500", `win ${paid}, closed`]);
  });
});

describe("Hold'em", () => {
  it("raises by a further bet, lowers by a new one with the old ones rolled back, and takes a bet back whole", async () => {
    const player = await casino.launch();
    for (const ante of [1000, 1500, 400]) await player.post(`${HEADS_UP}/placeAnte`, { ante });
    expect((await player.post(`${HEADS_UP}/removeBet`)).wallet).toMatchObject({ balance: 100_000, inPlay: 0 });
    const calls = player.transactions();
    expect(calls.map(brief)).toEqual(["bet 1000", "bet 500", "bet 400", "rollback", "rollback", "rollback, closed"]);
    expect(calls.slice(3).map((call) => call.reference_transaction_uuid)).toEqual(
      calls.slice(0, 3).map((call) => call.transaction_uuid),
    );
    expect([new Set(calls.map(({ round }) => round)).size, player.gain()]).toEqual([1, 0]);
  });

  it("can still be voided after more raises than one transaction could roll back", async () => {
    const player = await casino.launch();
    let round;
    for (let ante = 200; ante < 255; ante++) ({ round } = await player.post(`${HEADS_UP}/placeAnte`, { ante }));
    expect(player.gain()).toBe(-254);
    await voidRound(round);
    expect(player.gain()).toBe(0);
  });

  it("asks for the balance before it refuses an ante for its cover, and sends no bet that it would refuse", async () => {
    const player = await casino.launch({ balance: 2999n * CENT });
    expect((await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 })).body).toMatchObject({
      code: "insufficient-funds",
      needed: 3000,
      available: 2999,
    });
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 100_001 }))).toBe("422 above-maximum");
    await player.post("/protection/setLimit", { kind: "wager", period: "day", amount: 5000 });
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1001 }))).toBe("422 limit-reached");
    expect(player.transactions()).toEqual([]);
    casino.wallet.balances.set(player.user, 3000n * CENT);
    const deposits = { kind: "deposit", period: "day", amount: 0 };
    const byStaff = (id) =>
      casino.staff.tryPost(`/admin/players/${id}/setLimit`, { ...deposits, currency: "EUR", reason: "A test" });
    const refused = [
      await player.tryPost("/protection/setLimit", deposits),
      await byStaff(player.playerId),
      await byStaff(`${player.playerId}-not-yet-launched`),
    ];
    expect(refused.map(({ body }) => body)).toMatchObject(
      Array(3).fill({ code: "platform-wallet", detail: expect.stringContaining("Set the deposit limit there") }),
    );
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 }))).toBe("200");
  });

  it("asks for the cover of an ante that grows while the total stays the same", async () => {
    const player = await casino.launch({ balance: 2000n * CENT });
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 100, bonus: 900 });
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 }))).toBe("422 insufficient-funds");
  });

  it("does not refuse a repeat for the money that the first request has taken", async () => {
    const player = await casino.launch({ balance: 3000n * CENT });
    const ante = [`${HEADS_UP}/placeAnte`, { ante: 1000 }, key()];
    let repeat;
    casino.wallet.next("bet", ({ book, reply }) => {
      book();
      // The first is answered only when the repeat has asked twice, so it has had to wait rather than refuse.
      casino.wallet.next("balance", "RS_OK", (asked) => [asked.reply(), reply()]);
      repeat = player.tryPost(...ante);
    });
    expect([verdict(await player.tryPost(...ante)), verdict(await repeat), player.gain()]).toEqual([
      "200",
      "200",
      -1000,
    ]);
  });

  it("gives each bet its own session's token, and a win or a rollback that of its bet", async () => {
    const first = await casino.launch();
    const round = await dealHoldem(first);
    const second = await casino.launch({ user: first.user });
    await second.post(`${atRound(round)}/bet`, { street: "flop" });
    for (const street of ["turn", "river"]) await second.post(`${atRound(round)}/check`, { street });
    await voidRound(round);
    expect(first.transactions().map(({ token }) => (token === first.secret ? 1 : 2))).toEqual([1, 2, 1, 1, 1, 2]);
  });

  it("is voided by rolling back the win and then the bets, each once the one before is confirmed", async () => {
    const player = await casino.launch();
    casino.wallet.next("win", "RS_ERROR_UNKNOWN");
    const { round } = await playHoldem(player);
    await voidRound(round);
    casino.wallet.next("rollback", "RS_ERROR_UNKNOWN");
    await casino.work(1);
    expect(player.transactions().map(({ kind }) => kind)).toEqual(["bet", "bet", "win", "win", "rollback"]);
    await casino.work(1);
    const [ante, flop, win, , ...undone] = player.transactions();
    expect(undone.map((call) => [call.reference_transaction_uuid, call.round_closed])).toEqual(
      [win, win, ante, flop].map((call) => [call.transaction_uuid, call === flop]),
    );
    expect([player.gain(), await casino.waiting("pending")]).toEqual([0, []]);
    expect(verifyEvidence(await casino.staff.get(`/admin/rounds/${round.id}/evidence`)).ok).toBe(true);
  });
});

describe("a shared table", () => {
  async function mixedTable() {
    const table = await seatPlayers(casino, 1);
    for (const platform of ["other", "acme"]) {
      const player = await casino.launch({ platform });
      await player.post(`${table.path}/join`);
      table.players.push(player);
    }
    return table;
  }

  it("names one round to every casino, though the first antes race", async () => {
    const { path, players } = await mixedTable();
    const answers = await Promise.all(players.map((player) => player.post(`${path}/placeAnte`, { ante: 500 })));
    const { id } = answers[0].round;
    for (const player of players.slice(1)) expect(player.transactions()).toMatchObject([{ kind: "bet", round: id }]);
  });

  it("waits for no other seat's credit, and each casino moves exactly its player's result", async () => {
    const table = await mixedTable();
    const [, other, own] = table.players;
    const { seats, id } = await showDownShared(table, await dealShared(table));
    expect([other, own].map((player) => player.transactions().at(-1).kind)).toEqual(["bet", "win"]);
    expect((await other.get("/wallet")).wallet.balance).toBe(100_000 + seats[1].paid - seats[1].staked);
    expect([other.gain(), own.gain()]).toEqual(seats.slice(1).map(({ paid, staked }) => paid - staked));
    await voidRound({ id });
    expect([other.gain(), own.gain()]).toEqual([0, 0]);
  });

  it("delivers the caller's win before the answer, though the last bet has lost race after race", async () => {
    const table = await seatPlayers(casino, 0);
    const player = await casino.launch();
    await player.post(`${table.path}/join`);
    await player.post(`${table.path}/placeAnte`, { ante: 500 });
    const { round } = (await player.tryPost(`${atRound((await player.get(table.path)).round)}/deal`)).body;
    await player.post(`${atRound(round)}/bet`, { street: "flop" });
    await player.post(`${atRound(round)}/check`, { street: "turn" });
    let races = 3;
    const lose = () =>
      onNextWrite(casino.db, () => {
        if (--races > 0) lose();
        throw Object.assign(new Error("Cancelled"), { CancellationReasons: [{ Code: "ConditionalCheckFailed" }] });
      });
    lose();
    await player.post(`${atRound(round)}/check`, { street: "river" });
    expect([races, player.transactions().at(-1).kind]).toEqual([0, "win"]);
  });

  it("rolls back an ante that the clock shut out while the casino was answering", async () => {
    const { path, players } = await mixedTable();
    await players[0].post(`${path}/placeAnte`, { ante: 500 });
    casino.wallet.next("bet", async ({ reply }) => {
      casino.advance(22);
      await players[0].get(path);
      reply();
    });
    expect(verdict(await players[2].tryPost(`${path}/placeAnte`, { ante: 500 }))).toBe("409 round-in-progress");
    expect([players[2].transactions().map(brief), players[2].gain()]).toEqual([["bet 500", "rollback, closed"], 0]);
  });
});

it("names a casino's player when staff leave the casino's name off their id", async () => {
  const { playerId, user } = await casino.launch();
  const { body } = await casino.staff.tryPost(`/admin/players/${user}/exclude`, { days: 1, reason: "A test" });
  expect(body).toMatchObject({ status: 400, similarIds: [playerId] });
});

it("costs a transfer wallet no read and no write", async () => {
  const player = await casino.player();
  await player.post(`${MACHINE}/insertCoins`, { amount: 5000 });
  await playHand(player);
  const { calls } = await usageOf(casino.db, () => playHand(player));
  const tables = calls.flatMap(
    ({ input }) => input.TransactItems?.map(({ Put }) => Put?.Item.pk ?? "commit") ?? input.TableName,
  );
  expect([calls.length, tables.filter((name) => /^(transaction|outbox|balance|launch)#|state/.test(name))]).toEqual([
    7,
    [],
  ]);
});

it("keeps every casino's token out of the tables and the log, and reconciles", async () => {
  const stored = JSON.stringify([await scan(casino.db, "events"), await scan(casino.db, "state"), casino.logs]);
  expect(casino.wallet.calls.length).toBeGreaterThan(50);
  expect(stored).not.toMatch(/casino-[0-9a-f]{8}|PRIVATE KEY/);
  const { differences, currencies } = await reconcile(casino.runtime);
  expect(differences).toEqual([]);
  expect(currencies.JPY).toMatchObject({ platformIn: 500, platformOut: expect.any(Number), deposits: 0 });
});
