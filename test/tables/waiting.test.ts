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

/** Seats 1 and 2 have played a round, and seat 3 has only watched. */
async function afterARound(terms = { waitSeconds: 8 }) {
  const table = await seatPlayers(backend, 3, terms);
  const two = { ...table, players: table.players.slice(0, 2) };
  await showDownShared(two, await dealShared(two));
  return table;
}

const secondsLeft = ({ deadline }) => (Date.parse(deadline) - backend.clock.now) / 1000;
const seatsOf = ({ seats }) => seats.map(({ seat }) => seat);

async function finishAndVerify(table, round) {
  await showDownShared(table, round);
  const file = await table.players[0].get(`/rounds/${round.id}/evidence`);
  expect(verifyEvidence(file).checks.filter(({ ok }) => !ok)).toEqual([]);
  return file;
}

it("deals a rebet at once unless the table was opened to wait, as the demo table is", async () => {
  const { table, path, players } = await afterARound({});
  expect(table.waitSeconds).toBeNull();
  expect((await players[0].post(`${path}/rebet`)).round).toMatchObject({ status: "playing", awaited: [] });
  expect((await backend.staff.get("/admin/tables/tfun")).table.waitSeconds).toBe(8);
});

it("holds a quick rebet for last round's players, and for no one else", async () => {
  const table = await afterARound();
  const { path, players } = table;
  const held = (await players[0].post(`${path}/rebet`)).round;
  expect([held.status, held.awaited, secondsLeft(held)]).toEqual(["betting", [2], 8]);
  backend.advance(7);
  const { round } = await players[1].post(`${path}/rebet`);
  expect([round.status, seatsOf(round)]).toEqual(["playing", [1, 2]]);
  await finishAndVerify(table, round);
});

it("deals without someone who lets the time pass, and does not wait for them again", async () => {
  const table = await afterARound();
  const { path, players } = table;
  await players[0].post(`${path}/rebet`);
  backend.advance(9.5);
  await backend.jobs.timekeeper();
  const { round } = await players[0].get(path);
  expect([round.status, seatsOf(round)]).toEqual(["playing", [1]]);
  const file = await finishAndVerify(table, round);
  expect((await players[0].post(`${path}/rebet`)).round.status).toBe("playing");

  file.commits[1].at -= 5000;
  rehashFile(file);
  expect(verifyEvidence(file).checks).toContainEqual(expect.objectContaining({ name: "decisions", ok: false }));
});

it("gives the whole betting clock to someone who has begun to bet", async () => {
  const table = await afterARound();
  const { path, players } = table;
  await players[0].post(`${path}/rebet`);
  backend.advance(2);
  expect(secondsLeft((await players[2].post(`${path}/placeAnte`, { ante: 200 })).round)).toBe(18);
  expect(secondsLeft((await players[2].post(`${path}/removeBet`)).round)).toBe(6);
  const { round } = await players[1].post(`${path}/sameBet`);
  expect([round.awaited, secondsLeft(round)]).toEqual([[], 18]);
  await finishAndVerify(table, (await players[1].post(`${atRound(round)}/deal`)).round);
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
  const { table, path, players } = await afterARound({});
  const change = (waitSeconds) =>
    backend.staff.post(`/admin/tables/${table.id}/change`, { waitSeconds, reason: "Asked" });
  await change(60);
  const { round } = await players[0].post(`${path}/rebet`);
  expect([round.awaited, secondsLeft(round)]).toEqual([[2], 20]);
  await change(null);
  await showDownShared({ players }, (await players[1].post(`${path}/rebet`)).round);
  expect((await players[0].post(`${path}/rebet`)).round.status).toBe("playing");
});
