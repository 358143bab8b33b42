import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { schedule } from "../cli/local/scheduler.ts";
import { addFailedWins, manyPlatforms } from "../test/platforms/backlog.ts";
import { startCasino, startWallet } from "../test/platforms/casino.ts";
import { key } from "../test/support/callers.ts";
import { atRound, MACHINE } from "../test/support/rounds.ts";
import { usageOf } from "../test/support/usage.ts";
import { median, percentile, report, timeMs } from "./measure.ts";

const IDLE_MS = 5000;
const WARM_UP_HANDS = 100;
/** The two stacks take turns, so that a machine whose speed drifts is fair to both. */
const TURNS = 4;
const HANDS_A_TURN = 150;
const BACKLOG_TRIES = 9;

type Casino = Awaited<ReturnType<typeof startCasino>>;
type Player = Awaited<ReturnType<Casino["launch"]>>;

async function playHand(player: Player): Promise<void> {
  const { round } = await player.post(`${MACHINE}/deal`, { coins: 1 }, key());
  await player.post(`${atRound(round)}/draw`, { positions: [0, 1] }, key());
}

/** `acme` has the player, and the first of the webhooks. Each of the others is another casino's. */
async function startStack(casinos: number, webhooks: number, url: string) {
  const wallet = await startWallet();
  const all = Object.entries({ acme: wallet.settings, ...manyPlatforms(casinos - 1, wallet.settings) });
  const platforms = Object.fromEntries(
    all.map(([name, settings], place) => [
      name,
      place < webhooks ? { ...settings, webhooks: { crm: { url } } } : settings,
    ]),
  );
  const casino = await startCasino({ config: { platforms }, overrides: { now: Date.now } });
  wallet.balances.set("anna", 10n ** 12n);
  const player = await casino.launch({ user: "anna" });
  for (let hand = 0; hand < WARM_UP_HANDS; hand++) await playHand(player);
  return { casino, wallet, player, times: [] as number[] };
}

/** With every job running, as in `croupier serve`. */
async function whileServing<T>({ runtime, declaredJobs }: Casino, work: () => Promise<T>): Promise<T> {
  const stop = schedule(runtime, declaredJobs);
  // Half a tick more than it takes to catch up, so that a count does not begin just as the jobs look.
  await setTimeout(2500);
  return work().finally(stop);
}

async function manyAgainstOne(): Promise<void> {
  let delivered = 0;
  const receiver = createServer((request, response) =>
    request.resume().on("end", () => response.end(String(++delivered))),
  );
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const stacks = [await startStack(1, 1, url), await startStack(200, 50, url)];
  const idle: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { casino, player, times } of stacks) {
      await whileServing(casino, async () => {
        for (let hand = 0; hand < HANDS_A_TURN; hand++) times.push(await timeMs(() => playHand(player)));
      });
    }
  }
  for (const { casino, wallet } of stacks) {
    await whileServing(casino, () => setTimeout(2000));
    idle.push((await whileServing(casino, () => usageOf(casino.db, () => setTimeout(IDLE_MS)))).calls.length);
    wallet.stop();
    await casino.stop();
  }
  receiver.close();
  assert.ok(delivered >= 2 * TURNS * HANDS_A_TURN, `The webhooks got only ${delivered} items`);

  const [[idleOne = 0, idleMany = 0], [one = 0, many = 0]] = [idle, stacks.map(({ times }) => percentile(times, 0.95))];
  console.log("200 casinos with 50 webhooks, against one with one. The jobs run as in `croupier serve`");
  console.log(`  idle requests in ${IDLE_MS / 1000} s: ${idleMany} and ${idleOne}`);
  console.log(`  a hand's 95th percentile, ms: ${many.toFixed(1)} and ${one.toFixed(1)}`);
  report("idle database requests", idleMany / idleOne, { atMost: 1.3 });
  report("a hand's 95th percentile", many / one, { atMost: 1.3 });
}

async function startBacklog(wins: number) {
  const casino = await startCasino({ config: { sessionSeconds: 86_400 } });
  const player = await casino.launch();
  casino.wallet.next("win", "RS_ERROR_UNKNOWN");
  await playHand(player);
  await addFailedWins(casino.runtime, player.playerId, wins - 1);
  casino.wallet.stop();
  const works = {
    "a pass of the outbox": () => casino.jobs.outbox(),
    "a read of the wallet": () => player.get("/wallet"),
  };
  return { casino, costs: Object.entries(works).map(([name, work]) => ({ name, work, ms: [] as number[], units: 0 })) };
}

async function deadCasino(): Promise<void> {
  const [short, long] = [await startBacklog(300), await startBacklog(3000)];
  for (let attempt = 0; attempt < BACKLOG_TRIES; attempt++) {
    for (const { casino, costs } of [short, long]) {
      casino.advance(300);
      for (const cost of costs) {
        const { result, readUnits, writeUnits } = await usageOf(casino.db, () => timeMs(cost.work));
        cost.ms.push(result);
        cost.units += (readUnits + writeUnits) / BACKLOG_TRIES;
      }
    }
  }
  await Promise.all([short.casino.stop(), long.casino.stop()]);
  console.log("3,000 of one player's wins waiting at a dead casino, against 300");
  for (const [place, { name, ms, units }] of long.costs.entries()) {
    const base = short.costs[place] ?? assert.fail();
    console.log(
      `  ${name}: ${median(ms).toFixed(1)} and ${median(base.ms).toFixed(1)} ms, ${units.toFixed(0)} and ${base.units.toFixed(0)} units`,
    );
    report(`${name}, time`, median(ms) / median(base.ms), { atMost: 1.5 });
    report(`${name}, read and write units`, units / base.units, { atMost: 1.5 });
  }
}

export async function run(): Promise<void> {
  await manyAgainstOne();
  await deadCasino();
}
