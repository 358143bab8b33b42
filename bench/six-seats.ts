import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { newKeys } from "../cli/local/data-folder.ts";
import { startEngine } from "../cli/local/engine.ts";
import { engineBinary } from "../cli/local/engine-binary.ts";
import { signStaffToken } from "../cli/local/staff-tokens.ts";
import { parseConfig } from "../functions/setup.ts";
import { caller, direct, enter, key } from "../test/support/callers.ts";
import { atRound, dealShared, seatPlayers } from "../test/support/rounds.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { built, median, report, timeMs, withLogsDiscarded } from "./measure.ts";

const SEATS = 6;
const DELAY_MS = 5;
const [WARM_UP_ROUNDS, ROUNDS] = [30, 30];

async function measure(endpoint: string, folder: string): Promise<Record<"ordinary" | "last", number[]>> {
  const { createBackend } = await built<typeof import("../cli/local/backend.ts")>("cli/local/backend");
  const { localDatabase } = await built<typeof import("../cli/local/local-database.ts")>("cli/local/local-database");
  const [db, keys] = [localDatabase(endpoint), newKeys()];
  let delayed = false;
  db.client.middlewareStack.add((next) => (args) => (delayed ? setTimeout(DELAY_MS, args).then(next) : next(args)), {
    step: "deserialize",
  });
  const way = direct(await createBackend({ db, config: parseConfig({}), keys, folder, url: "" }));
  const staff = caller(way, await signStaffToken(keys.staff, { subject: "bench", roles: ["cashier", "operator"] }));
  const player = () => enter(way, staff, { playerId: randomUUID(), balance: 10_000_000 });
  const table = await seatPlayers({ staff, player }, SEATS);

  const times: Record<"ordinary" | "last", number[]> = { ordinary: [], last: [] };
  for (let count = -WARM_UP_ROUNDS; count < ROUNDS; count++) {
    let round = await dealShared(table, { ante: 1000, bonus: 100 });
    delayed = count >= 0;
    while (round.status === "playing") {
      const { street, toAct } = round;
      const ms = await timeMs(async () => {
        ({ round } = await table.players[toAct - 1].post(`${atRound(round)}/bet`, { street }, key()));
      });
      // A street's last bet deals the next card, and is neither kind.
      if (delayed && toAct < SEATS) times.ordinary.push(ms);
      else if (delayed && street === "river") times.last.push(ms);
    }
    delayed = false;
    // No job runs here, so it is the last bet that has paid every seat.
    for (const { funds } of table.players) assert.equal((await funds()).inPlay, 0);
  }
  db.client.destroy();
  assert.equal(times.last.length, ROUNDS);
  return times;
}

export async function run(): Promise<void> {
  const folder = scratchFolder();
  const engine = await startEngine(engineBinary(folder), join(folder, "bench.db"));
  const times = await withLogsDiscarded(() => measure(engine.endpoint, folder)).finally(engine.stop);
  rmSync(folder, { recursive: true });
  const [ordinary, last] = [median(times.ordinary), median(times.last)];
  console.log(`A bet at a Hold'em table of ${SEATS}, median ms, with ${DELAY_MS} ms added to each database call`);
  console.log(`  an ordinary bet ${ordinary.toFixed(1)}, the last, which settles and pays all ${last.toFixed(1)}`);
  report("the last bet / an ordinary bet", last / ordinary, { atMost: 2.5 });
}
