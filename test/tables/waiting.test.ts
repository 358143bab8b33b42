import { afterAll, beforeAll, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { rehashFile } from "../audit/tampering.ts";
import { startBackend } from "../support/backend.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, dealShared, seatPlayers, showDownShared } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
});
afterAll(async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
  await backend.stop();
});

/** Seats 1 and 2 have played a round, and seat 3 sits out. */
async function afterARound(terms = { waitSeconds: 8 }) {
  const table = await seatPlayers(backend, 3, terms);
  await table.players[2].post(`${table.path}/sitOut`);
  const two = { ...table, players: table.players.slice(0, 2) };
  await showDownShared(two, await dealShared(two));
  return table;
}

/** The seconds that a player can count on to bet. */
async function timeFor(player, path) {
  const { betBy } = (await player.get(path)).round;
  return betBy && secondsLeft({ deadline: betBy });
}

const secondsLeft = ({ deadline }) => (Date.parse(deadline) - backend.clock.now) / 1000;
const seatsOf = ({ seats }) => seats.map(({ seat }) => seat);

async function finishAndVerify(table, round) {
  await showDownShared(table, round);
  const file = await table.players[0].get(`/rounds/${round.id}/evidence`);
  expect(verifyEvidence(file).checks.filter(({ ok }) => !ok)).toEqual([]);
  return file;
}

it("waits the whole betting clock by default, and not at all where staff turn that off", async () => {
  const { table, path, players } = await afterARound({});
  expect([table.waitSeconds, (await backend.staff.get("/admin/tables/tfun")).table.waitSeconds]).toEqual([20, 20]);
  const { round } = await players[0].post(`${path}/rebet`);
  expect([round.status, round.awaited, await timeFor(players[1], path)]).toEqual(["betting", [2], 20]);
  const slower = await backend.staff.post(`/admin/tables/${table.id}/change`, { bettingSeconds: 30, reason: "Asked" });
  expect(slower.table.waitSeconds).toBe(30);

  const quick = await afterARound({ waitSeconds: null });
  expect((await quick.players[0].post(`${quick.path}/rebet`)).round).toMatchObject({ status: "playing", awaited: [] });
});

it("waits for a newcomer, also for one who sits down after the first ante", async () => {
  const table = await afterARound({});
  const { path, players } = table;
  const [early, late] = [await backend.player(), await backend.player()];
  await early.post(`${path}/join`);
  await players[0].post(`${path}/rebet`);
  backend.advance(4);
  await late.post(`${path}/join`);
  expect((await players[1].post(`${path}/rebet`)).round.awaited).toEqual([4, 5]);
  expect(await timeFor(late, path)).toBe(16);
  const round = await dealShared({ path, players: [early, late] });
  expect(seatsOf(round)).toEqual([1, 2, 4, 5]);
  await finishAndVerify({ players: [...players, early, late] }, round);
});

it("stops waiting for a player who sits out, until one press or a bet brings them back", async () => {
  const table = await afterARound({});
  const { path, players } = table;
  const isOut = ({ table }) => table.seats.slice(0, 3).map(({ sittingOut }) => sittingOut);
  await players[0].post(`${path}/rebet`);
  expect(await timeFor(players[2], path)).toBeNull();
  expect((await players[2].post(`${path}/sitIn`)).round.awaited).toEqual([2, 3]);
  await players[2].post(`${path}/sitOut`);
  const out = await players[1].post(`${path}/sitOut`);
  expect([out.round.status, isOut(out)]).toEqual(["playing", [false, true, true]]);
  await finishAndVerify(table, out.round);
  expect(isOut(await players[1].post(`${path}/sameBet`))).toEqual([false, false, true]);
});

it("does not let getting up and sitting down lengthen a round without end", async () => {
  const { path, players } = await afterARound({ bettingSeconds: 600 });
  const { round } = await players[0].post(`${path}/sameBet`);
  for (let times = 0; times < 32; times++) {
    for (const action of ["sitIn", "sitOut"]) await players[2].post(`${path}/${action}`);
    backend.advance(3);
  }
  expect((await players[0].get(path)).round.version).toBe(round.version + 60);
});

it("holds a quick rebet for the seated players, unless they sit out", async () => {
  const table = await afterARound();
  const { path, players } = table;
  const held = (await players[0].post(`${path}/rebet`)).round;
  expect([held.status, held.awaited, secondsLeft(held)]).toEqual(["betting", [2], 8]);
  backend.advance(7);
  const { round } = await players[1].post(`${path}/rebet`);
  expect([round.status, seatsOf(round)]).toEqual(["playing", [1, 2]]);
  await finishAndVerify(table, round);
});

it("deals without someone who lets the time pass, and sits them out after three such rounds", async () => {
  const table = await afterARound();
  const { path, players } = table;
  let file;
  for (let missed = 0; missed < 3; missed++) {
    expect((await players[0].post(`${path}/rebet`)).round.awaited).toEqual([2]);
    backend.advance(9.5);
    await backend.jobs.timekeeper();
    const { round } = await players[0].get(path);
    expect([round.status, seatsOf(round)]).toEqual(["playing", [1]]);
    file = await finishAndVerify(table, round);
  }
  expect((await players[0].post(`${path}/rebet`)).round.status).toBe("playing");

  file.commits[1].at -= 5000;
  rehashFile(file);
  expect(verifyEvidence(file).checks).toContainEqual(expect.objectContaining({ name: "decisions", ok: false }));
});

it("gives the whole betting clock to someone who has begun to bet, even if they take that back", async () => {
  const table = await afterARound();
  const { path, players } = table;
  await players[0].post(`${path}/rebet`);
  backend.advance(2);
  expect(secondsLeft((await players[2].post(`${path}/placeAnte`, { ante: 200 })).round)).toBe(18);
  expect([await timeFor(players[1], path), await timeFor(players[2], path)]).toEqual([6, 18]);
  expect(secondsLeft((await players[2].post(`${path}/removeBet`)).round)).toBe(18);
  expect([await timeFor(players[0], path), await timeFor(players[2], path)]).toEqual([null, 18]);
  expect(secondsLeft((await players[2].post(`${path}/sitOut`)).round)).toBe(6);
  const { round } = await players[1].post(`${path}/sameBet`);
  expect([round.awaited, secondsLeft(round)]).toEqual([[], 18]);
  await finishAndVerify(table, (await players[1].post(`${atRound(round)}/deal`)).round);
});

it("does not wait for a player who sits out and then takes their bet back", async () => {
  const table = await afterARound();
  const { path, players } = table;
  await players[1].post(`${path}/sameBet`);
  await players[0].post(`${path}/rebet`);
  await players[1].post(`${path}/sitOut`);
  const { round } = await players[1].post(`${path}/removeBet`);
  expect([round.status, seatsOf(round)]).toEqual(["playing", [1]]);
  await finishAndVerify(table, round);
});

it("deals at once when the deal is asked for after the wait", async () => {
  const table = await afterARound();
  const { round } = await table.players[0].post(`${table.path}/sameBet`);
  backend.advance(8);
  const dealt = (await table.players[0].post(`${atRound(round)}/deal`)).round;
  expect(dealt.status).toBe("playing");
  await finishAndVerify(table, dealt);
});

it("stops waiting for a player who leaves", async () => {
  const table = await afterARound();
  await table.players[0].post(`${table.path}/rebet`);
  const { round } = await table.players[1].post(`${table.path}/leave`);
  expect([round.status, seatsOf(round)]).toEqual(["playing", [1]]);
  await finishAndVerify(table, round);
  expect((await backend.staff.get(`/admin/rounds/${round.id}`)).verification.ok).toBe(true);
});

it("can be turned on and off at a table that is in use, and never outlasts the betting clock", async () => {
  const { table, path, players } = await afterARound({ waitSeconds: null });
  const change = (waitSeconds) =>
    backend.staff.post(`/admin/tables/${table.id}/change`, { waitSeconds, reason: "Asked" });
  await change(60);
  const { round } = await players[0].post(`${path}/rebet`);
  expect([round.awaited, secondsLeft(round)]).toEqual([[2], 20]);
  await change(null);
  await showDownShared({ players }, (await players[1].post(`${path}/rebet`)).round);
  expect((await players[0].post(`${path}/rebet`)).round.status).toBe("playing");
});
