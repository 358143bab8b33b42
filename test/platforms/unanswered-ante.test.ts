import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, closeShared, dealShared, HEADS_UP, seatPlayers, showDownShared } from "../support/rounds.ts";
import { loseAnswer, startCasino } from "./casino.ts";

let casino;
beforeAll(async () => {
  casino = await startCasino({ sockets: false, config: { sessionSeconds: 30 * 86_400, seatIdleSeconds: 30 * 86_400 } });
});
afterAll(async () => {
  expect((await reconcile(casino.runtime)).differences).toEqual([]);
  await casino.stop();
});

const seatTwo = () => seatPlayers({ staff: casino.staff, player: () => casino.launch() }, 2);
const betFlop = (player, round) => player.tryPost(`${atRound(round)}/bet`, { street: "flop" });

/** Lets the clock fold seat 1, plays the round out, and returns that seat. */
async function afterTheClock(table, { id }) {
  casino.advance(21.5);
  await showDownShared(table, (await table.players[1].get(table.path)).round);
  await casino.work(120);
  const file = await table.players[0].get(`/rounds/${id}/evidence`);
  expect(verifyEvidence(file).checks.filter(({ ok }) => !ok)).toEqual([]);
  return (await table.players[0].get(`/rounds/${id}`)).round.seats[0];
}

async function foldedAfter(table, ...answers) {
  const round = await dealShared(table, { ante: 1000, bonus: 100 });
  for (const answer of answers) {
    casino.wallet.next("bet", answer);
    expect((await betFlop(table.players[0], round)).status).toBeGreaterThan(400);
  }
  return afterTheClock(table, round);
}

it("gives the ante back and settles the bonus as dealt, once in 24 hours, as a significant event", async () => {
  const table = await seatTwo();
  const [player] = table.players;
  const seat = await foldedAfter(table, loseAnswer);
  expect(seat).toMatchObject({ result: "fold", anteReturned: true, payouts: { ante: 1000, flop: 0 } });
  expect(seat.payouts.bonus).toBe(seat.bonusWin && seat.bonusWin + 100);
  expect(player.gain()).toBe(seat.payouts.bonus - 100);
  const { lastRound } = await player.get(table.path);
  expect(lastRound.rulesVersion).toBe("multiplayer-v2");
  await casino.jobs.sequencer();
  expect((await casino.staff.get("/admin/significant-events?type=ante-returned")).items).toMatchObject([
    { playerId: player.playerId, roundId: lastRound.id, amount: 1000, currency: "EUR", reference: table.table.id },
  ]);

  expect(await foldedAfter(table, loseAnswer)).toMatchObject({ anteReturned: false, payouts: { ante: 0 } });
  casino.advance(86_400);
  expect(await foldedAfter(table, loseAnswer)).toMatchObject({ anteReturned: true });
});

it("does so while the call is still under way, and then rolls the late debit back", async () => {
  const table = await seatTwo();
  const round = await dealShared(table);
  let answer;
  casino.wallet.next("bet", ({ reply }) => (answer = reply));
  const betting = betFlop(table.players[0], round);
  await vi.waitFor(() => expect(answer).toBeDefined());
  casino.advance(21.5);
  const seen = await table.players[1].get(table.path);
  answer();
  expect([seen.round.seats[0].anteReturned, (await betting).status >= 400]).toEqual([true, true]);
  await showDownShared(table, seen.round);
  await casino.work(120);
  expect(table.players[0].gain()).toBe(0);
});

it.each([
  ["no press", []],
  ["no funds", ["RS_ERROR_NOT_ENOUGH_MONEY"]],
  ["a disabled player", ["RS_ERROR_USER_DISABLED"]],
  ["a refusal and then no answer", ["RS_ERROR_LIMIT_REACHED", loseAnswer]],
])("keeps the ante after %s", async (_case, answers) => {
  expect(await foldedAfter(await seatTwo(), ...answers)).toMatchObject({
    anteReturned: false,
    paid: expect.any(Number),
    payouts: { ante: 0 },
  });
});

it("keeps the ante if only an opening bet went unanswered, and at a heads-up table", async () => {
  const table = await seatTwo();
  const [player] = table.players;
  casino.wallet.next("bet", loseAnswer);
  expect(verdict(await player.tryPost(`${table.path}/placeAnte`, { ante: 1000 }))).toBe("503 try-again");
  casino.advance(1);
  expect((await foldedAfter(table)).anteReturned).toBe(false);

  const round = await dealShared({ path: HEADS_UP, players: [player] });
  casino.wallet.next("bet", loseAnswer);
  await betFlop(player, round);
  casino.advance(86_402);
  expect((await player.get(HEADS_UP)).lastRound.seats[0]).toMatchObject({ result: "fold", paid: 0 });
});

it("rolls back each casino player's bet when a withheld seed cancels the round", async () => {
  const table = await seatTwo();
  await closeShared(table);
  expect(table.players.map(({ gain }) => gain())).toEqual([-1000, -1000]);
  casino.advance(6.5);
  await casino.jobs.timekeeper();
  await casino.work(120);
  expect(table.players.map(({ gain }) => gain())).toEqual([0, 0]);
});
