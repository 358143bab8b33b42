import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { startBackend } from "../test/support/backend.ts";
import { key } from "../test/support/callers.ts";
import { seatPlayers } from "../test/support/rounds.ts";
import { inStep, inTurn, openBrowser } from "./browsers.ts";
import { median, report, timeMs } from "./measure.ts";

const DELAY_MS = 5;
const [WARM_UP_ROUNDS, ROUNDS] = [10, 20];
/** Long enough for the pushes of one step to be over before the next is timed. */
const PAUSE_MS = 150;
const RICH = { balance: 10_000_000 };

type Backend = Awaited<ReturnType<typeof startBackend>>;

async function measure(backend: Backend, count: number): Promise<Record<"command" | "first" | "all", number>> {
  const [{ table, players }, unwatched] = [
    await seatPlayers(backend, count, {}, RICH),
    await seatPlayers(backend, 1, {}, RICH),
  ];
  const seats = await Promise.all(players.map(({ token }) => openBrowser(backend.url, token, table.id)));
  const times = { command: [] as number[], first: [] as number[], all: [] as number[] };
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const seat of seats) seat.cardsAt = 0;
    await inTurn(seats, (holdem, seen) => holdem.placeAnte(seen, { ante: 200 }));
    await inTurn(seats, (holdem, seen) => holdem.deal(seen), seats.slice(1));
    await unwatched.players[0].post(`${unwatched.path}/placeAnte`, { ante: 200 });
    await setTimeout(PAUSE_MS);
    const command = await timeMs(() => unwatched.players[0].post(`${unwatched.path}/removeBet`, {}, key()));
    await setTimeout(PAUSE_MS);
    const pressedAt = performance.now();
    await seats[0].play((holdem, seen) => holdem.deal(seen));
    await inStep(seats);
    const waits = seats.map(({ cardsAt }) => cardsAt - pressedAt);
    assert.equal(seats[0].seen.round?.bettingClosed, true);
    await inTurn(seats, (holdem, seen) => holdem.fold(seen));
    if (round < 0) continue;
    times.command.push(command);
    times.first.push(waits[0]);
    times.all.push(Math.max(...waits));
  }
  for (const seat of seats) seat.stop();
  return { command: median(times.command), first: median(times.first), all: median(times.all) };
}

export async function run(): Promise<void> {
  const backend = await startBackend({ overrides: { sleep: setTimeout, now: Date.now } });
  backend.db.client.middlewareStack.add((next) => (args) => setTimeout(DELAY_MS, args).then(next), {
    step: "deserialize",
  });
  console.log(
    `From the last Deal to the cards when every seat hides its seed, median ms, with ${DELAY_MS} ms added to each database call`,
  );
  try {
    for (const count of [2, 6]) {
      const { command, first, all } = await measure(backend, count);
      console.log(
        `  ${count} seats: a command ${command.toFixed(1)}, cards for who pressed ${first.toFixed(1)}, for all ${all.toFixed(1)}`,
      );
      report(`cards at all of ${count} seats / a command`, all / command, { atMost: 4 });
    }
  } finally {
    await backend.stop();
  }
}
