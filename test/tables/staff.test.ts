import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { significantIn } from "../../domain/books/significant.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { collect } from "../../functions/store/database.ts";
import { readCommits } from "../../functions/store/streams.ts";
import { startBackend } from "../support/backend.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, dealShared, seatPlayers, showDownShared } from "../support/rounds.ts";

const reason = "The evening shift";

let backend;
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
});
afterAll(async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
  await backend.stop();
});

const ask = (action, { id }, body = {}, headers = {}) =>
  backend.staff.tryPost(`/admin/tables/${id}/${action}`, { reason, ...body }, headers);
const idsIn = async (who, path) => (await everything(who, path)).map(({ id }) => id);

describe("changing a table", () => {
  it("counts from the next round, and leaves what is not named", async () => {
    const seated = await seatPlayers(backend, 1, { limits: { maxBonus: 900 } });
    const { table, path, players } = seated;
    await players[0].post(`${path}/placeAnte`, { ante: 200 });
    const { body } = await ask("change", table, { name: "High", actionSeconds: 5, limits: { minAnte: 5000 } });
    const limits = { ...table.limits, minAnte: 5000 };
    expect(body.table).toMatchObject({ name: "High", bettingSeconds: 20, actionSeconds: 5, limits });

    const terms = ({ seats, deadline }) => [seats[0].bets.ante, Date.parse(deadline) - backend.clock.now];
    const inPlay = await dealShared(seated, { ante: 300 });
    expect(terms(inPlay)).toEqual([300, 20_000]);
    await showDownShared(seated, inPlay);
    expect(terms(await dealShared(seated, { ante: 300 }))).toEqual([5000, 5000]);
  });

  it("refuses what makes no sense, and anyone but an operator", async () => {
    const { table } = await seatPlayers(backend, 0);
    const bad = [
      {},
      { limits: {} },
      { limits: { maxAnte: 100 } },
      { seats: 2 },
      { name: "" },
      { name: "A", reason: " " },
    ];
    for (const body of bad)
      expect([body, verdict(await ask("change", table, body))]).toEqual([body, "400 invalid-request"]);
    for (const id of ["t0000", "heads-up", "h00", "T%20"])
      expect(verdict(await ask("close", { id }))).toBe("404 not-found");
    const others = backend.staffWith(["cashier", "auditor"]);
    for (const action of ["change", "close"])
      expect(verdict(await others.tryPost(`/admin/tables/${table.id}/${action}`, { reason }))).toBe("403 forbidden");
    expect((await others.get(`/admin/tables/${table.id}`)).table).toEqual(table);
  });
});

describe("closing a table", () => {
  it("takes it out of the lobby, lets the round in play finish, and then refuses bets", async () => {
    const seated = await seatPlayers(backend, 2);
    const { table, path, players } = seated;
    const [first] = players;
    await first.post(`${path}/placeAnte`, { ante: 200 });
    const once = key();
    const closed = await ask("close", table, {}, once);
    expect(closed.body.table.closed).toBe(true);
    expect(await idsIn(first, "/holdem/tables")).not.toContain(table.id);
    expect(verdict(await (await backend.player()).tryPost(`${path}/join`))).toBe("409 table-closed");

    const round = await showDownShared(seated, await dealShared(seated));
    expect(await first.get(path)).toMatchObject({
      table: { closed: true },
      lastRound: { id: round.id, status: "settled" },
    });
    for (const [action, body] of [["placeAnte", { ante: 200 }], ["sameBet"], ["rebet"], ["doubleBet"]])
      expect(verdict(await first.tryPost(`${path}/${action}`, body))).toBe("409 table-closed");
    await first.post(`${path}/leave`);
    await backend.staff.post(`/admin/rounds/${round.id}/void`, { reason });

    expect((await ask("close", table, {}, once)).body).toEqual(closed.body);
    expect(verdict(await ask("close", table))).toBe("409 table-closed");
    expect(verdict(await ask("change", table, { name: "Again" }))).toBe("409 table-closed");
  });

  it("leaves its clocks running, so that no stake is stranded", async () => {
    const { table, path, players } = await seatPlayers(backend, 1);
    const { round } = await players[0].post(`${path}/placeAnte`, { ante: 200 });
    await players[0].post(`${atRound(round)}/deal`);
    await ask("close", table);
    backend.advance(22);
    await backend.jobs.timekeeper();
    expect(await players[0].funds()).toMatchObject({ inPlay: 0 });
  });

  it("lists it for staff among the closed ones, of one currency or of all, newest first", async () => {
    const ids = [];
    for (const currency of ["USD", "GBP", "USD", "GBP"]) {
      backend.advance(1);
      ids.unshift((await seatPlayers(backend, 0, { currency })).table.id);
    }
    await ask("close", { id: ids[1] });
    expect((await idsIn(backend.staff, "/admin/tables?limit=2")).slice(0, 3)).toEqual(ids.toSpliced(1, 1));
    expect((await idsIn(backend.staff, "/admin/tables?status=closed"))[0]).toBe(ids[1]);
    expect(await idsIn(backend.staff, "/admin/tables?status=closed&currency=GBP")).toEqual([]);
  });
});

it("records who opened, changed and closed a table, and why", async () => {
  const { table } = await seatPlayers(backend, 0, { name: "Early", reason: "A full room" });
  await ask("change", table, { name: "Late" });
  await ask("close", table);
  const commits = await collect(readCommits(backend.db, `table#${table.id}`));
  const all = { actorId: "staff-1", currency: "EUR", reference: table.id };
  expect(commits.flatMap((commit) => significantIn(BUILT_IN_GAMES, commit, backend.runtime.config))).toMatchObject([
    { ...all, type: "table-opened", reason: "A full room", after: { name: "Early" } },
    { ...all, type: "table-changed", reason, before: { name: "Early" }, after: { name: "Late" } },
    { ...all, type: "table-closed", reason, before: { closed: false }, after: { closed: true } },
  ]);
});
