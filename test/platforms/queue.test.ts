import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { outbox } from "../../functions/features/wallets/job.ts";
import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { put, remove } from "../audit/tampering.ts";
import { key } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { scan } from "../support/tables.ts";
import { usageOf } from "../support/usage.ts";
import { addFailedWins, manyPlatforms } from "./backlog.ts";
import { loseAnswer, startCasino } from "./casino.ts";

let casino;
beforeAll(async () => {
  casino = await startCasino();
});
afterAll(() => casino.stop());

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];
const playHand = async (player) =>
  player.post(`${atRound((await player.post(...DEAL, key())).round)}/draw`, { positions: [] }, key());
/** Leaves out what a process reads again every few seconds, such as the platforms' settings. */
const isAboutOutbox = ({ input }) => /outbox#|transaction#/.test(JSON.stringify(input));
const lanes = async ({ runtime } = casino) => (await outbox.dueLanes(runtime)).names;
const outboxItems = async () => (await scan(casino.db, "state")).filter(({ pk }) => pk.startsWith("outbox#"));

it("a Deuces Wild hand from a casino's wallet costs 36 write units, and leaves nothing in the outbox", async () => {
  const player = await casino.launch({ user: "3f2b8c1e-5a47-4d09-9c61-7e0d2a4b6f83" });
  await playHand(player);
  const costs = new Set();
  for (let hand = 0; hand < 8; hand++) costs.add((await usageOf(casino.db, () => playHand(player))).writeUnits);
  expect([[...costs], await outboxItems()]).toEqual([[36], []]);
});

it("an idle outbox makes 8 requests, with 2 casinos or with 200", async () => {
  const { config } = casino.runtime;
  const crowded = { ...casino.runtime, config: { ...config, platforms: manyPlatforms(200, config.platforms.acme) } };
  for (const runtime of [casino.runtime, crowded]) {
    const { result, calls } = await usageOf(casino.db, () => lanes({ runtime }));
    expect([result, calls.length]).toEqual([[], 8]);
  }
});

describe("the rollback of a bet that was never played", () => {
  const brief = (player) => player.transactions().map(({ kind, round_closed }) => [kind, round_closed]);

  it("closes its round, and says so again in a repeat, though a bet has followed", async () => {
    const player = await casino.launch();
    casino.wallet.next("bet", loseAnswer);
    casino.wallet.next("rollback", loseAnswer);
    await player.tryPost(...DEAL);
    await casino.work();
    await player.post(...DEAL);
    await casino.work(1);
    expect(brief(player)).toEqual([
      ["bet", false],
      ["rollback", true],
      ["bet", false],
      ["rollback", true],
    ]);
  });

  it("leaves a round in which another bet stands to that bet's win", async () => {
    const player = await casino.launch();
    // A machine's first round has a new id at each try.
    await playHand(player);
    casino.wallet.next("bet", loseAnswer);
    await player.tryPost(...DEAL);
    const { round } = await player.post(...DEAL);
    await casino.work();
    await player.post(`${atRound(round)}/draw`, { positions: [] });
    expect(brief(player).slice(2)).toEqual([
      ["bet", false],
      ["bet", false],
      ["rollback", false],
      ["win", true],
    ]);
    expect(
      new Set(
        player
          .transactions()
          .slice(2)
          .map((call) => call.round),
      ).size,
    ).toBe(1);
  });
});

it("never rolls back a played bet whose entry a crash has left in the queue", async () => {
  const player = await casino.launch();
  let entry;
  casino.wallet.next("bet", async ({ reply }) => {
    [entry] = await outboxItems();
    reply();
  });
  await player.post(...DEAL);
  await put(casino.db, entry);
  expect((await reconcile(casino.runtime)).differences).toEqual([]);
  await casino.work(9);
  expect([player.transactions().length, await outboxItems()]).toEqual([1, []]);
});

it.each(["prepare", "check"])("%s enters in the queue a win that waits as 0.2.0 left it", async (step) => {
  const player = await casino.launch();
  casino.wallet.next("win", "RS_ERROR_UNKNOWN");
  const { round } = await playHand(player);
  await remove(
    casino.db,
    (await outboxItems()).find(({ sk }) => sk.startsWith("acme#")),
  );
  casino.advance(1);
  expect(await lanes()).toEqual([]);
  for (const _platform of ["acme", "other"]) {
    await outbox[step](casino.runtime);
    casino.advance(60);
  }
  await casino.jobs.outbox();
  expect([player.gain(), await outboxItems()]).toEqual([round.paid - 500, []]);
});

it("an entry that cannot be read fails its own casino's pass alone", async () => {
  const damaged = { pk: "outbox#0", sk: "other#stuck#x", delivery: "{" };
  await put(casino.db, damaged);
  onTestFinished(() => remove(casino.db, damaged));
  expect([await lanes(), await casino.work()]).toMatchObject([["other"], { tried: 0 }]);
  await expect(casino.work(0, "other")).rejects.toThrow("cannot be read");
});

describe("with a backlog at a dead casino", () => {
  let dead;
  let player;
  let isDown = false;
  beforeAll(async () => {
    const flaky = (url, init) =>
      isDown && String(url).startsWith(dead.wallet.settings.walletUrl)
        ? Promise.reject(new Error("Down"))
        : fetch(url, init);
    dead = await startCasino({ overrides: { fetch: flaky } });
    player = await dead.launch();
    dead.wallet.next("win", "RS_ERROR_UNKNOWN");
    await playHand(player);
    isDown = true;
  });
  afterAll(() => dead.stop());

  it("a pass and a read of the wallet cost the same with 120 wins as with 480", async () => {
    const costs = [];
    for (const count of [119, 360]) {
      await addFailedWins(dead.runtime, player.playerId, count);
      dead.advance(2);
      const [pass, wallet] = [
        await usageOf(dead.db, () => dead.jobs.outbox()),
        await usageOf(dead.db, () => player.get("/wallet")),
      ];
      expect(wallet.result.wallet).toMatchObject({ moreOwed: true });
      costs.push([pass, wallet].map(({ calls, itemsRead }) => [calls.filter(isAboutOutbox).length, itemsRead]));
    }
    expect(costs[1]).toEqual(costs[0]);
  });

  it("another casino's win is found behind it, and sent", async () => {
    const other = await dead.launch({ platform: "other", user: player.user });
    dead.otherWallet.next("win", "RS_ERROR_UNKNOWN");
    const { round } = await playHand(other);
    dead.advance(1);
    expect((await lanes(dead)).sort()).toEqual(["acme", "other"]);
    await dead.jobs.outbox("other");
    expect(other.gain()).toBe(round.paid - 500);
  });

  it("one pass sends all of it once the casino answers", async () => {
    isDown = false;
    dead.advance(300);
    expect(await workOutbox(dead.runtime, "acme", Infinity)).toMatchObject({ tried: 480 });
    expect(await dead.waiting("pending")).toEqual([]);
  });
});
