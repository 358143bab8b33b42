import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Backend } from "../cli/local/backend.ts";
import { newKeys } from "../cli/local/data-folder.ts";
import { startEngine } from "../cli/local/engine.ts";
import { engineBinary } from "../cli/local/engine-binary.ts";
import { signStaffToken } from "../cli/local/staff-tokens.ts";
import { parseConfig } from "../functions/setup.ts";
import { caller, direct, enter } from "../test/support/callers.ts";
import { fillLedger } from "../test/support/long-ledger.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { startCastore } from "./castore.ts";
import { floorOf } from "./floor.ts";
import { built, median, report, timeMs, withLogsDiscarded } from "./measure.ts";

const HISTORIES = [10, 1000, 10_000] as const;
const WARM_UP_HANDS = 1000;
const LAPS = 20;
const HANDS_PER_LAP = 5;

/** One hand is a deal and a draw. Times are per command. */
interface Times {
  ours: number[];
  floor: number[];
  castore: number[];
}

function handsOf(
  { gateway }: Backend,
  token: string,
  floor: () => Promise<number>,
): () => Promise<[ours: number, floor: number]> {
  return async () => {
    const spent: [number, number] = [0, 0];
    const send = async (path: string, fields: object): Promise<{ round: { id: string } }> => {
      const headers = {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "idempotency-key": randomUUID(),
      };
      const request = {
        method: "POST",
        target: `/v1/deuces-wild/${path}`,
        headers,
        body: Buffer.from(JSON.stringify(fields)),
        receivedAt: Date.now(),
      };
      const start = performance.now();
      const { statusCode, body } = await gateway(request);
      spent[0] += (performance.now() - start) / 2;
      if (statusCode !== 200) throw new Error(body);
      spent[1] += (await floor()) / 2;
      return JSON.parse(body);
    };
    const { round } = await send("machine/deal", { clientSeed: "bench" });
    await send(`rounds/${round.id}/draw`, { positions: [0, 1] });
    return spent;
  };
}

async function measure(endpoint: string, folder: string): Promise<Times[]> {
  const { createBackend } = await built<typeof import("../cli/local/backend.ts")>("cli/local/backend");
  const { localDatabase } = await built<typeof import("../cli/local/local-database.ts")>("cli/local/local-database");
  const [db, keys] = [localDatabase(endpoint), newKeys()];
  const backend = await createBackend({ db, config: parseConfig({}), keys, folder, url: "" });
  const staff = caller(direct(backend), await signStaffToken(keys.staff, { subject: "bench", roles: ["cashier"] }));
  const castore = await startCastore(localDatabase(endpoint));

  const tokens: string[] = [];
  for (const entries of [2, ...HISTORIES]) {
    const player = await enter(direct(backend), staff, { playerId: randomUUID(), balance: 1_000_000 });
    await fillLedger(backend.runtime, player, entries - 2);
    await player.post("/deuces-wild/machine/insertCoins", { amount: 1_000_000 });
    tokens.push(player.token);
  }
  const floor = floorOf(db);
  const [warmUp, ...hands] = tokens.map((token) => handsOf(backend, token, floor));
  const [warmRival, ...rivals] = await Promise.all([1, ...HISTORIES].map(castore.walletWith));
  for (let hand = 0; hand < WARM_UP_HANDS; hand++) await warmUp();
  for (let command = 0; command < 200; command++) await warmRival();

  // Taking turns spreads the machine's moods evenly over all who are compared.
  const times = HISTORIES.map((): Times => ({ ours: [], floor: [], castore: [] }));
  for (let lap = 0; lap < LAPS; lap++) {
    for (const [index, each] of times.entries()) each.castore.push(await timeMs(rivals[index]));
    // Castore's long replays leave garbage, whose collection should not be charged to those who come next.
    for (let hand = 0; hand < HANDS_PER_LAP; hand++) await warmUp();
    for (let hand = 0; hand < HANDS_PER_LAP; hand++) {
      for (const [index, each] of times.entries()) {
        const [ours, bare] = await hands[index]();
        each.ours.push(ours);
        each.floor.push(bare);
      }
    }
  }
  db.client.destroy();
  return times;
}

export async function run(): Promise<void> {
  const folder = scratchFolder();
  const engine = await startEngine(engineBinary(folder), join(folder, "bench.db"));
  const times = await withLogsDiscarded(() => measure(engine.endpoint, folder)).finally(engine.stop);
  rmSync(folder, { recursive: true });

  console.log("A Deuces Wild command with a key, median ms, by the wallet's entries at the start");
  const rows = times.map(({ ours, floor, castore }) => ({
    floor: median(floor),
    ours: median(ours),
    castore: median(castore),
  }));
  for (const [index, { floor, ours, castore }] of rows.entries()) {
    console.log(
      `  ${String(HISTORIES[index]).padStart(6)}: bare SDK ${floor.toFixed(2)}, our handler ${ours.toFixed(2)}, Castore ${castore.toFixed(2)}`,
    );
  }
  const [young, middle, old] = rows;
  report(
    "our handler / the bare SDK",
    median(times.flatMap(({ ours }) => ours)) / median(times.flatMap(({ floor }) => floor)),
    { atMost: 1.25 },
  );
  report("10,000 entries / 10 entries", old.ours / young.ours, { atMost: 1.1 });
  console.log(`  Castore / our handler, at 1,000: ${(middle.castore / middle.ours).toFixed(1)} (no target)`);
}
