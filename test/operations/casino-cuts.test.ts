import { afterAll, beforeAll, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { startCasino } from "../platforms/casino.ts";
import { everything, key } from "../support/callers.ts";
import { afterRestore, reconcile } from "../support/integrity.ts";
import { atRound, dealDeucesWild, MACHINE, playDeucesWild } from "../support/rounds.ts";
import { cutDuring, cutsOf } from "./cutting.ts";

const TRANSACTIONS = "/admin/platforms/acme/transactions";
let backend;

const nothing = async () => {};
const deal = (player) => player.post(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }, key());
const draw = (player, hand) => player.post(`${atRound(hand)}/draw`);
const settled = async (player) => (await playDeucesWild(player)).round;
const voiding = (_player, { id }) => backend.staff.post(`/admin/rounds/${id}/void`, { reason: "A test" });

/** What sets the scene, the request, and which of its transactions is cut. */
const KINDS = {
  "the intent to bet": [nothing, deal, 1],
  "a confirmed bet": [nothing, deal, 2],
  "a win": [dealDeucesWild, draw, 1],
  "the casino's answer to a win": [dealDeucesWild, draw, 2],
  "the rollbacks of a void": [settled, voiding, 1],
};

const cases = [];
let report;
let callsBefore;
beforeAll(async () => {
  backend = await startCasino();
  // The first call to a platform makes our key for it, in a transaction that is none of those meant here.
  await backend.anyone.get("/platforms/acme/public-key");
  for (const [kind, [setScene, request, nth]] of Object.entries(KINDS)) {
    async function play(name, keep) {
      const player = await backend.launch();
      const scene = await setScene(player);
      cases.push({ name: `${kind}, ${name}`, player });
      return cutDuring(backend, () => request(player, scene), { nth, keep });
    }
    const items = await play("whole", () => true);
    expect(items.join(), kind).toMatch(/transaction|outbox/);
    for (const { name, keep } of cutsOf(items)) await play(name, keep);
  }
  callsBefore = backend.wallet.calls.length;
  report = await afterRestore(backend.runtime);
});
afterAll(() => backend?.stop());

it("mends a casino's transactions, cut at each of their items", async () => {
  expect(report.failures).toEqual([]);
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});

it("gives evidence of each round that verifies", async () => {
  let mended = 0;
  for (const { name, player } of cases)
    for (const { id } of (await player.get("/rounds")).items) {
      const file = await player.get(`/rounds/${id}/evidence`);
      expect(
        verifyEvidence(file).checks.filter(({ ok }) => !ok),
        name,
      ).toEqual([]);
      if (file.mend) mended++;
    }
  expect(mended).toBeGreaterThan(2);
});

it("sends the casino nothing unasked, and lists all that was open or pending as stuck", async () => {
  await backend.work(3600);
  await backend.jobs.timekeeper();
  await backend.work();
  expect(backend.wallet.calls).toHaveLength(callsBefore);
  expect(await everything(backend.staff, `${TRANSACTIONS}?status=pending`)).toEqual([]);
  const stuck = await everything(backend.staff, `${TRANSACTIONS}?status=stuck`);
  expect([stuck.length, new Set(stuck.map(({ cause }) => cause))]).toEqual([report.stuck, new Set(["restore"])]);
});

it("leaves the casino with exactly what the settled rounds give, once staff have let those go", async () => {
  for (const { id } of await everything(backend.staff, `${TRANSACTIONS}?status=stuck`))
    await backend.staff.post(`${TRANSACTIONS}/${id}/retry`, { reason: "The casino agrees" });
  // The rollback of a bet that the casino never had is asked for until a minute has passed.
  for (const seconds of [1, 61]) await backend.work(seconds);
  for (const status of ["pending", "stuck"]) expect(await backend.waiting(status)).toEqual([]);
  for (const { name, player } of cases) {
    const { items } = await player.get("/rounds?status=settled");
    const won = items.reduce((sum, { staked, paid }) => sum + paid - staked, 0);
    expect(player.gain(), name).toBe(won);
  }
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});
