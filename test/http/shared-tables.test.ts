import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { cardsFor } from "../support/oracle.ts";
import { atRound, dealShared, seatPlayers, showDownShared } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

describe("the lobby", () => {
  it("lists the tables of the caller's currency, newest first, and starts with one for play money", async () => {
    const player = await backend.player({ currency: "GBP" });
    for (const name of ["One", "Two", "Three"]) {
      backend.advance(1);
      await backend.staff.post(
        "/admin/tables",
        { name, currency: "GBP", seats: 2, actionSeconds: 5, limits: { minAnte: 500 } },
        key(name),
      );
    }
    await backend.staff.post(
      "/admin/tables",
      { name: "Three", currency: "GBP", seats: 2, actionSeconds: 5, limits: { minAnte: 500 } },
      key("Three"),
    );
    const tables = await everything(player, "/holdem/tables?limit=2");
    expect(tables.map(({ name }) => name)).toEqual(["Three", "Two", "One"]);
    expect(tables[0]).toMatchObject({
      rules: "multiplayer",
      bettingSeconds: 20,
      actionSeconds: 5,
      limits: { minAnte: 500, maxAnte: 100_000 },
    });
    await backend.another();
    expect(await everything(await backend.player({ currency: "FUN" }), "/holdem/tables")).toMatchObject([
      { currency: "FUN" },
    ]);
  });

  it.each([{ seats: 7 }, { seats: 0 }, { actionSeconds: 0 }, { limits: { minAnte: 500, maxAnte: 400 } }, { name: "" }])(
    "takes no table with %j",
    async (terms) => {
      expect(verdict(await backend.staff.tryPost("/admin/tables", { name: "T", currency: "EUR", ...terms }))).toBe(
        "400 invalid-request",
      );
    },
  );
});

describe("seats", () => {
  it("are one to a player, in the table's currency, while there are any", async () => {
    const { path, players } = await seatPlayers(backend, 1, { seats: 2 });
    const [second, third, dollars] = [
      await backend.player(),
      await backend.player(),
      await backend.player({ currency: "USD" }),
    ];
    const join = async (player, body = {}) => verdict(await player.tryPost(`${path}/join`, body));
    expect(await join(players[0])).toBe("409 already-seated");
    expect(await join(second, { seat: 1 })).toBe("409 seat-taken");
    expect(await join(second, { seat: 3 })).toBe("400 invalid-request");
    expect(await join(dollars)).toBe("422 currency-mismatch");
    expect(verdict(await second.tryPost(`${path}/placeAnte`, { ante: 200 }))).toBe("409 not-seated");
    expect(verdict(await second.tryPost(`${path}/leave`))).toBe("409 not-seated");
    expect((await second.post(`${path}/join`)).table.seats).toEqual([
      { seat: 1, taken: true, you: false, sittingOut: false },
      { seat: 2, taken: true, you: true, sittingOut: false },
    ]);
    expect(await join(third)).toBe("409 table-full");
    await players[0].post(`${path}/leave`);
    expect(await join(third)).toBe("200");
  });

  it("go to exactly as many of a crowd as there are", async () => {
    const { path } = await seatPlayers(backend, 0, { seats: 3 });
    const crowd = await Promise.all(Array.from({ length: 8 }, () => backend.player()));
    const answers = await Promise.all(crowd.map((player) => player.tryPost(`${path}/join`)));
    expect(answers.map(verdict).sort()).toEqual([...Array(3).fill("200"), ...Array(5).fill("409 table-full")]);
  });
});

describe("a shared round", () => {
  it("is dealt when every ante has asked, from all their seeds in seat order, and played in turn", async () => {
    const seated = await seatPlayers(backend, 4, { limits: { minAnte: 500 }, waitSeconds: null });
    const { path, players } = seated;
    const [first, , third, fourth] = players;
    const { round } = await third.post(`${path}/placeAnte`, { ante: 1, clientSeed: "three" });
    expect((await first.get(path)).round.actions).toEqual(["placeAnte"]);
    await first.post(`${path}/placeAnte`, { ante: 1000 });
    expect(verdict(await fourth.tryPost(`${atRound(round)}/deal`))).toBe("409 no-bet");
    expect((await third.post(`${atRound(round)}/deal`)).round).toMatchObject({ status: "betting", actions: [] });
    expect(verdict(await third.tryPost(`${path}/removeBet`))).toBe("409 wrong-phase");
    const dealt = await first.tryPost(`${atRound(round)}/deal`, { clientSeed: "one" });
    expect(dealt.body.round).toMatchObject({
      status: "playing",
      toAct: 1,
      rules: "multiplayer",
      tableId: seated.table.id,
    });
    expect(dealt.text).not.toContain(third.playerId);

    expect(verdict(await third.tryPost(`${atRound(round)}/bet`, { street: "flop" }))).toBe("409 not-your-turn");
    expect(verdict(await third.tryPost(`${atRound(round)}/bet`, { street: "turn" }))).toBe("409 wrong-phase");
    expect(verdict(await fourth.tryPost(`${path}/placeAnte`, { ante: 500 }))).toBe("409 round-in-progress");
    expect((await fourth.get(path)).round).toMatchObject({ actions: [], seats: [{ cards: null }, { cards: null }] });

    const settled = await showDownShared(seated, dealt.body.round);
    const { hands, board } = cardsFor({ ...settled.fairness, clientSeeds: ["one", "three"] });
    expect(settled).toMatchObject({
      board,
      seats: [
        { seat: 1, cards: hands[0], staked: 3000 },
        { seat: 3, cards: hands[1], staked: 1500 },
      ],
    });
    expect((await first.funds()).balance).toBe(97_000 + settled.seats[0].paid);
    expect((await third.funds()).balance).toBe(98_500 + settled.seats[1].paid);
  });

  it("lets a seat change its bet 40 times, and then only deal it or take it back", async () => {
    const { path, players } = await seatPlayers(backend, 2);
    for (let change = 0; change < 40; change++) await players[0].post(`${path}/placeAnte`, { ante: 200 + change });
    expect(verdict(await players[0].tryPost(`${path}/doubleBet`))).toBe("422 too-many-changes");
    const { round } = await players[1].post(`${path}/placeAnte`, { ante: 200 });
    expect(verdict(await players[0].tryPost(`${atRound(round)}/deal`))).toBe("200");

    await players[0].post(`${path}/leave`);
    const newcomer = await backend.player();
    await newcomer.post(`${path}/join`, { seat: 1 });
    expect(verdict(await newcomer.tryPost(`${path}/placeAnte`, { ante: 200 }))).toBe("200");
  });

  it("makes a player who joins in the middle wait for the next", async () => {
    const seated = await seatPlayers(backend, 1);
    const round = await dealShared(seated);
    const late = await backend.player();
    expect((await late.post(`${seated.path}/join`)).round.seats).toMatchObject([{ seat: 1, you: false, cards: null }]);
    expect(verdict(await late.tryPost(`${atRound(round)}/fold`))).toBe("409 not-your-turn");
    await showDownShared(seated, round);
    expect((await late.post(`${seated.path}/placeAnte`, { ante: 200 })).round.seats).toMatchObject([
      { seat: 2, you: true },
    ]);
  });

  it("gives a leaver's undealt bet back, locked or not, and deals if the rest have asked", async () => {
    const { path, players } = await seatPlayers(backend, 3);
    let round;
    for (const player of players) ({ round } = await player.post(`${path}/placeAnte`, { ante: 1000, bonus: 100 }));
    for (const player of players.slice(0, 2)) await player.post(`${atRound(round)}/deal`);
    expect(await players[0].post(`${path}/leave`)).toMatchObject({
      wallet: { balance: 100_000, inPlay: 0 },
      round: { status: "betting" },
    });
    expect((await players[2].post(`${path}/leave`)).round).toMatchObject({
      status: "playing",
      toAct: 2,
      seats: [{ seat: 2 }],
    });
    expect(await everything(players[0], "/rounds")).toEqual([]);
  });

  it("decides a leaver's hand without waiting, pays them at the end, and shows the seat's next owner none of it", async () => {
    const seated = await seatPlayers(backend, 3);
    const [stays, leavesLate, leavesEarly] = seated.players;
    const round = await dealShared(seated, { ante: 1000, bonus: 100 });
    await leavesEarly.post(`${seated.path}/leave`);
    const newcomer = await backend.player();
    expect((await newcomer.post(`${seated.path}/join`, { seat: 3 })).round.seats[2]).toMatchObject({
      you: false,
      cards: null,
    });
    await stays.post(`${atRound(round)}/bet`, { street: "flop" });
    await leavesLate.post(`${atRound(round)}/bet`, { street: "flop" });
    await stays.post(`${atRound(round)}/check`, { street: "turn" });
    expect((await leavesLate.post(`${seated.path}/leave`)).round).toMatchObject({ street: "river", toAct: 1 });
    const settled = (await stays.post(`${atRound(round)}/check`, { street: "river" })).round;

    const bySystem = settled.decisions
      .filter(({ by }) => by === "system")
      .map(({ seat, action, street }) => `${seat} ${action} ${street}`);
    expect(bySystem).toEqual(["3 fold flop", "2 check turn", "2 check river"]);
    expect(await leavesLate.funds()).toEqual({ balance: 96_900 + settled.seats[1].paid, meter: 0, inPlay: 0 });
    expect(await leavesEarly.funds()).toEqual({ balance: 98_900 + settled.seats[2].paid, meter: 0, inPlay: 0 });
    expect(await newcomer.funds()).toEqual({ balance: 100_000, meter: 0, inPlay: 0 });
    await leavesEarly.post(`${seated.path}/join`);
    expect((await leavesEarly.post(`${seated.path}/sameBet`)).round.seats[0].bets).toMatchObject({
      ante: 1000,
      bonus: 100,
    });
  });
});

describe("polling", () => {
  it("answers 304 with the server's time until the table or round changes", async () => {
    const seated = await seatPlayers(backend, 2);
    const round = await dealShared(seated);
    const [first, second] = seated.players;
    const paths = [seated.path, `/rounds/${round.id}`];
    const tags = await Promise.all(paths.map(async (path) => (await second.tryGet(path)).headers.get("etag")));
    const poll = () => Promise.all(paths.map((path, index) => second.tryGet(path, { "if-none-match": tags[index] })));
    backend.advance(5);
    for (const { status, text, headers } of await poll()) {
      expect([status, text]).toEqual([304, ""]);
      expect(Date.parse(round.deadline) - Date.parse(headers.get("x-server-time"))).toBe(15_000);
    }
    await first.post(`${atRound(round)}/fold`);
    expect((await poll()).map(({ status, body }) => [status, body.round.toAct])).toEqual(Array(2).fill([200, 2]));
  });
});
