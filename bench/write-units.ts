import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readLogHead } from "../functions/features/log/head.ts";
import { readProgress } from "../functions/features/reports/records.ts";
import { startCasino } from "../test/platforms/casino.ts";
import { startBackend } from "../test/support/backend.ts";
import { key } from "../test/support/callers.ts";
import { atRound, MACHINE } from "../test/support/rounds.ts";
import { usageOf } from "../test/support/usage.ts";
import { report } from "./measure.ts";

const PLAYERS = 32;
const HANDS = 20;
/** On AWS the sequencer and the projector each make a pass this often while there is play. */
const PASS_SECONDS = 2;
/** Of the account at the deal and at the draw, and of the hand at its end. */
const ENTRIES_A_HAND = 3;
const STAKE = { coins: 5, coinValue: 500, clientSeed: "0123456789abcdef0123456789abcdef" };

/**
 * Each player sends one command between two passes. So a hand's deal and draw never share a batch, as they seldom
 * would with a person choosing the cards.
 */
async function unitsOfHand(count: number): Promise<{ commands: number; jobs: number }> {
  const backend = await startBackend({ sockets: false });
  const { db } = backend.runtime;
  db.unmetered = false;
  const units = { commands: 0, jobs: 0 };
  async function runJobs(seconds: number): Promise<void> {
    backend.advance(seconds);
    await backend.jobs.timekeeper();
    await backend.jobs.projector();
  }
  async function turn<T>(commands: () => Promise<T>[]): Promise<T[]> {
    const { writeUnits, result } = await usageOf(db, () => Promise.all(commands()));
    units.commands += writeUnits;
    units.jobs += (await usageOf(db, () => runJobs(PASS_SECONDS))).writeUnits;
    return result;
  }
  try {
    const players = [];
    while (players.length < count) players.push(await backend.player({ playerId: randomUUID(), balance: 10_000_000 }));
    for (const player of players) await player.post(`${MACHINE}/insertCoins`, { amount: 1_000_000 });
    await runJobs(PASS_SECONDS);
    const before = (await readLogHead(db))?.size ?? 0;
    for (let hand = 0; hand < HANDS; hand++) {
      const dealt = await turn(() => players.map((player) => player.post(`${MACHINE}/deal`, STAKE, key())));
      await turn(() =>
        players.map((player, index) => player.post(`${atRound(dealt[index].round)}/draw`, { positions: [0] }, key())),
      );
    }
    // The second reading of the index, which makes these hands final.
    units.jobs += (await usageOf(db, () => runJobs(backend.runtime.config.finalAfterSeconds + 1))).writeUnits;
    const counted = ((await readProgress(db))?.position ?? 0) - before;
    assert.ok(counted >= ENTRIES_A_HAND * HANDS * count, `The books have counted only ${counted} entries`);
    return { commands: units.commands / (HANDS * count), jobs: units.jobs / (HANDS * count) };
  } finally {
    await backend.stop();
  }
}

/** The dearest of a player's hands after the first, which opens the machine. */
async function unitsFromCasino(): Promise<number> {
  const casino = await startCasino();
  try {
    const player = await casino.launch({ user: randomUUID(), balance: 10n ** 10n });
    const units: number[] = [];
    while (units.length <= HANDS) {
      casino.advance(2 * PASS_SECONDS);
      const { writeUnits } = await usageOf(casino.db, async () => {
        const { round } = await player.post(`${MACHINE}/deal`, STAKE, key());
        await player.post(`${atRound(round)}/draw`, { positions: [0] }, key());
      });
      units.push(writeUnits);
    }
    return Math.max(...units.slice(1));
  } finally {
    await casino.stop();
  }
}

export async function run(): Promise<void> {
  console.log("Write units for a Deuces Wild hand with keys, whose deal and draw are logged in different batches");
  const [lone, busy] = [await unitsOfHand(1), await unitsOfHand(PLAYERS)];
  for (const [who, { commands, jobs }] of Object.entries({ "a lone player": lone, [`${PLAYERS} players`]: busy })) {
    const parts = `the commands ${commands.toFixed(1)}, the log, the books and the timekeeper ${jobs.toFixed(1)}`;
    console.log(`  ${who}: ${(commands + jobs).toFixed(1)} (${parts})`);
  }
  report(`write units a hand, with ${PLAYERS} commands to a batch`, busy.commands + busy.jobs, { atMost: 26 });
  report("write units of a hand's commands, from a casino's wallet", await unitsFromCasino(), { atMost: 36 });
}
