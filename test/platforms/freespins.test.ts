// Free rounds in SOFTSWISS's protocol, where the wallet hears of no round and is sent an issue's winnings at its end.
import { setTimeout } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { expiry } from "../../functions/features/free-rounds/job.ts";
import { verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { loseAnswer, startCasino } from "./casino.ts";
import { SOFTSWISS } from "./softswiss-casino.ts";

const DAY_MS = 86_400_000;
let casino, player, terms;
beforeAll(async () => {
  const acme = { currencies: { EUR: { coinValues: [10] }, JPY: { coinValues: [20] }, mBTC: {} } };
  casino = await startCasino({ side: SOFTSWISS, acme, config: { sessionSeconds: 30 * 86_400 } });
});
afterAll(() => casino.stop());
beforeEach(async () => {
  player = await casino.launch();
  terms = {
    issue_id: `issue-of-${player.user}`,
    account: { id: player.user, currency: "EUR" },
    games: ["deuces-wild"],
    freespins_quantity: 2,
    bet_level: 3,
    valid_until: new Date(casino.runtime.now() + DAY_MS).toISOString(),
  };
  casino.wallet.books.issues.set(terms.issue_id, { user: player.user, currency: "EUR" });
});
afterEach(() => expect(casino.wallet.books.faults).toEqual([]));

const codeOf = ({ status, body }) => (status === 200 ? body : `${status} ${body.meta.api_code}`);
const issue = async (changes = {}) => codeOf(await casino.ask("/freespins/issue", { ...terms, ...changes }));
const cancel = async () => codeOf(await casino.ask("/freespins/cancel", { issue_id: terms.issue_id }));
const offered = async () => (await player.get("/free-rounds")).items;
const sent = () => player.transactions().map(({ path, body }) => [path, body]);
const finish = (cents) => ["/freespins/finish", { issue_id: terms.issue_id, amount: (cents / 100).toFixed(2) }];

async function playOne() {
  const [{ id }] = await offered();
  const { round } = await player.post(`${MACHINE}/deal`, { freeRound: id });
  return (await player.post(`${atRound(round)}/draw`, { positions: [0, 1, 2, 3, 4] })).round;
}

async function playUntilWon() {
  await issue({ freespins_quantity: 200 });
  for (;;) {
    const round = await playOne();
    if (round.paid > 0) return round;
  }
}

async function expire() {
  casino.advance(86_400);
  await expiry.run(casino.runtime, { budgetMs: 10_000 });
  await casino.work();
}

it("lists the levels, and ignores games and currencies that it does not have", async () => {
  const levels = (...amounts) => amounts.map((amount, place) => ({ bet_level: place + 1, amount }));
  const EUR = { currency: "EUR", bet_levels: levels("0.10", "0.20", "0.30", "0.40", "0.50") };
  const JPY = { currency: "JPY", bet_levels: levels("20", "40", "60", "80", "100") };
  const ask = async (filters) => (await casino.ask("/bet/levels", filters)).body.bet_levels;
  const [all] = await ask({});
  expect(all).toEqual({ games: ["deuces-wild"], currencies: expect.arrayContaining([EUR, JPY]) });
  expect(all.currencies).toHaveLength(2);
  expect(await ask({ games: ["deuces-wild", "dice"], currencies: ["JPY", "SEK"] })).toEqual([
    { ...all, currencies: [JPY] },
  ]);
  expect(await ask({ games: ["holdem-bonus"] })).toEqual([]);
});

it("grants once, however the repeats race, and sends the winnings once when it is played out", async () => {
  expect(await Promise.all([issue(), issue(), issue()])).toEqual([{}, {}, {}]);
  expect(await offered()).toMatchObject([{ stake: 30, left: 2, held: true }]);
  const first = await playOne();
  expect(sent()).toEqual([]);
  const won = first.paid + (await playOne()).paid;
  expect([sent(), player.gain()]).toEqual([[finish(won)], won]);
  expect([await issue(), await cancel(), await offered()]).toEqual([{}, "400 620", []]);
});

it.each([
  [{ freespins_quantity: 3 }, "400 610"],
  [{ bet_level: 1 }, "400 610"],
  [{ account: { id: "another", currency: "EUR" } }, "400 610"],
  ...[
    [{ games: [] }, "400 602"],
    [{ games: ["dice"] }, "400 405"],
    [{ games: ["deuces-wild", "holdem-bonus"] }, "400 608"],
    [{ bet_level: 0 }, "400 601"],
    [{ bet_level: 6 }, "400 601"],
    [{ freespins_quantity: 0 }, "400 400"],
    [{ freespins_quantity: 10_001 }, "400 400"],
    [{ valid_until: "2020-01-01T00:00:00Z" }, "400 603"],
    [{ valid_until: "2099-01-01T00:00:00Z" }, "400 603"],
    [{ valid_until: "tomorrow" }, "400 603"],
    [{ account: { id: "ann", currency: "SEK" } }, "400 154"],
  ].map(([changes, code]) => [{ ...changes, issue_id: "never-granted" }, code]),
])("refuses %j with %s", async (changes, expected) => {
  await issue();
  expect([await issue(changes), await offered()]).toMatchObject([expected, [{ left: 2, stake: 30 }]]);
  await cancel();
});

it("refuses an excluded player", async () => {
  await player.post("/protection/exclude", { days: 1 });
  expect(await issue()).toBe("400 110");
});

it("a cancel forfeits what was won, and nothing is ever sent", async () => {
  await playUntilWon();
  expect([await cancel(), await cancel(), await offered()]).toEqual([{}, {}, []]);
  await expire();
  expect([sent(), player.gain()]).toEqual([[], 0]);
});

it("a cancel that overtakes its issue keeps it out, also in a race", async () => {
  expect([await cancel(), await cancel(), await issue()]).toEqual([{}, {}, "400 605"]);
  for (let race = 0; race < 5; race++) {
    terms.issue_id += "-again";
    const [, cancelled] = await Promise.all([issue(), setTimeout(5 * race).then(cancel)]);
    expect([cancelled, await offered()]).toEqual([{}, []]);
  }
});

it("an expiry sends what was won, with the same bytes until the wallet takes it", async () => {
  const { paid } = await playUntilWon();
  casino.wallet.next("win", 110, loseAnswer);
  await expire();
  await casino.work(9);
  await casino.work(9);
  expect([sent(), player.gain()]).toEqual([[finish(paid), finish(paid), finish(paid)], paid]);
  expect([await cancel(), await casino.waiting("pending")]).toEqual(["400 611", []]);
});

it("winnings of 0 are sent too", async () => {
  await issue();
  await expire();
  expect(sent()).toEqual([finish(0)]);
});

it("a void after the winnings were sent is stuck for a person, and reaches no wallet", async () => {
  const round = await playUntilWon();
  await expire();
  await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
  const [{ id, amount }] = await casino.waiting("stuck");
  const act = (action) =>
    casino.staff.tryPost(`/admin/platforms/acme/transactions/${id}/${action}`, { reason: "By phone" });
  expect((await act("retry")).body.transaction.status).toBe("stuck");
  expect([amount, sent(), verdict(await act("resolve"))]).toEqual([round.paid, [finish(round.paid)], "200"]);
});

it("all of that reconciles", async () => expect((await reconcile(casino.runtime)).differences).toEqual([]));
