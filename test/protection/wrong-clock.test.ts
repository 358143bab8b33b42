import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { reconcileEvents } from "../support/integrity.ts";
import {
  atRound,
  dealDeucesWild,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  seatPlayers,
} from "../support/rounds.ts";

const [HOUR, DAY, YEAR] = [3600, 86_400, 365 * 86_400];

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { sessionSeconds: 366 * DAY } });
});
afterAll(() => backend.stop());
beforeEach(() => {
  backend.logs.length = 0;
});

/** The server's clock is ahead for as long as `meanwhile` takes. By default only the timekeeper notices. */
async function clockAhead(seconds, meanwhile = backend.jobs.timekeeper) {
  backend.advance(seconds);
  await meanwhile();
  backend.advance(1 - seconds);
}

const advanceTo = (time) =>
  backend.advance(((Date.parse(`1970-01-02T${time}Z`) - (backend.clock.now % (1000 * DAY))) % (1000 * DAY)) / 1000);
const rang = () => backend.logs.some(({ alarm }) => alarm === "ClockWrong");
const now = () => new Date(backend.clock.now).toISOString();

it("leaves an exclusion standing, at a table and in an account that the timekeeper dated a year ahead", async () => {
  const [{ path }, player] = [await seatPlayers(backend, 1), await backend.player()];
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  const { exclusion } = (await player.post("/protection/exclude", { days: 30 })).protection;
  await clockAhead(YEAR);

  await player.post(`${path}/join`);
  for (const table of [path, HEADS_UP])
    expect(verdict(await player.tryPost(`${table}/placeAnte`, { ante: 200 }))).toBe("422 excluded");
  expect([(await player.get("/protection")).protection.exclusion, rang()]).toEqual([exclusion, true]);
});

it("spreads from no table to a wallet, and from no wallet to a table", async () => {
  const [{ path }, player, other] = [await seatPlayers(backend, 1), await backend.player(), await backend.player()];
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  await clockAhead(YEAR);
  await other.post(`${path}/join`);
  for (const [who, table] of [
    [other, path],
    [player, HEADS_UP],
  ]) {
    expect((await who.post(`${table}/placeAnte`, { ante: 200 })).round.startedAt).toBe(now());
    expect((await who.get("/wallet/ledger")).items[0].at).toBe(now());
  }
});

it("lets the timekeeper alone take stakes out of play, each clock keeping the time that it had left", async () => {
  const table = await seatPlayers(backend, 3);
  const round = await dealShared(table);
  await clockAhead(YEAR);
  await backend.jobs.timekeeper();
  const { deadline, toAct } = (await table.players[0].get(`/rounds/${round.id}`)).round;
  expect([toAct, Date.parse(deadline) - backend.clock.now, rang()]).toEqual([2, 20_000, true]);
  for (const _seat of [2, 3]) {
    backend.advance(22);
    await backend.jobs.timekeeper();
  }
  for (const player of table.players) expect(await player.funds()).toEqual({ balance: 99_000, meter: 0, inPlay: 0 });

  const evidence = await table.players[0].get(`/rounds/${round.id}/evidence`);
  expect(verifyEvidence(evidence).ok).toBe(true);
  const { steps } = await backend.staff.get(`/admin/rounds/${round.id}`);
  expect(steps.filter(({ events }) => events[0].type === "clock-corrected")).toHaveLength(1);
});

it("keeps a machine and its hand agreed about the deadline", async () => {
  const player = await backend.player();
  const hand = await dealDeucesWild(player);
  await clockAhead(HOUR);
  await player.post(`${MACHINE}/insertCoins`, { amount: 100 });
  backend.advance(DAY - HOUR + 2);
  await backend.jobs.timekeeper();
  const { round, verification } = await backend.staff.get(`/admin/rounds/${hand.id}`);
  expect([round.status, verification.ok]).toEqual(["settled", true]);
});

it("passes no daily limit when an hour's error crosses midnight, and counts what was staked during it", async () => {
  advanceTo("23:30");
  const player = await backend.player();
  await player.post("/protection/setLimit", { kind: "wager", period: "day", amount: 1200 });
  await playDeucesWild(player);
  await clockAhead(HOUR, () => playDeucesWild(player));

  expect((await player.get("/protection")).protection.limits).toMatchObject([{ used: 1000, remaining: 200 }]);
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  expect(verdict(await player.tryPost(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }))).toBe("422 limit-reached");
});

it("lets no change that was made a year ahead keep a looser limit whose wait is not over", async () => {
  const player = await backend.player();
  const limit = (amount) => player.post("/protection/setLimit", { kind: "loss", period: "day", amount });
  await limit(50);
  const { effectiveAt } = (await limit(9000)).protection.limits[0].player.pending;
  await clockAhead(YEAR, () => limit(8000));
  expect((await player.get("/protection")).protection.limits).toMatchObject([
    { amount: 50, player: { pending: { amount: 8000, effectiveAt } } },
  ]);
});

it("does not forget today's stakes because the clock was a year behind", async () => {
  advanceTo("12:00");
  const player = await backend.player();
  await player.post("/protection/setLimit", { kind: "wager", period: "day", amount: 1200 });
  await playDeucesWild(player);
  await clockAhead(-YEAR, () => player.get("/protection"));
  expect([rang(), (await player.get("/protection")).protection.limits]).toMatchObject([true, [{ used: 500 }]]);
});

it("finds the entries after a correction by their time, and can void a round that ended in the future", async () => {
  const player = await backend.player();
  let round;
  await clockAhead(YEAR, async () => {
    for (const _hand of [1, 2, 3]) ({ round } = await playDeucesWild(player));
  });
  await backend.staff.post(`${player.walletPath}/deposit`, { amount: 7, reference: "after" });
  const to = now();
  backend.advance(60);
  expect((await backend.staff.post(`/admin/rounds/${round.id}/void`, { reason: "Misdated" })).round.status).toBe(
    "voided",
  );
  expect((await player.get(`/wallet/statement?to=${to}`)).statement).toMatchObject({ deposits: 100_007, voids: 0 });
});

it("does not apply clocks by a gateway's time that ours does not bear out", async () => {
  const player = await backend.player();
  const hand = await dealDeucesWild(player);
  const request = {
    method: "POST",
    target: `/v1${atRound(hand)}/hold`,
    headers: { authorization: `Bearer ${player.token}` },
    body: Buffer.from('{"positions":[1]}'),
  };
  const { body } = await backend.gateway({ ...request, receivedAt: backend.clock.now + 1000 * YEAR });
  expect(JSON.parse(body).round).toMatchObject({ status: "playing", held: [1] });
});

it("leaves records that reconcile", async () => {
  expect((await reconcileEvents(backend.runtime)).differences).toEqual([]);
});
