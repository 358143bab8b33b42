import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { newKeys } from "../cli/local/data-folder.ts";
import { startEngine } from "../cli/local/engine.ts";
import { engineBinary } from "../cli/local/engine-binary.ts";
import { signStaffToken } from "../cli/local/staff-tokens.ts";
import { parseConfig } from "../functions/setup.ts";
import { caller, direct, enter, key } from "../test/support/callers.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { built, median, report, timeMs, withLogsDiscarded } from "./measure.ts";

const WARM_UP_HANDS = 400;
const HANDS = 300;

type Player = ReturnType<typeof caller>;

async function playHand(player: Player): Promise<void> {
  const { round } = await player.post("/deuces-wild/machine/deal", { clientSeed: "bench" }, key());
  await player.post(`/deuces-wild/rounds/${round.id}/draw`, { positions: [0, 1] }, key());
}

async function measure(endpoint: string, folder: string, walletUrl: string): Promise<number[]> {
  const { createBackend } = await built<typeof import("../cli/local/backend.ts")>("cli/local/backend");
  const { localDatabase } = await built<typeof import("../cli/local/local-database.ts")>("cli/local/local-database");
  const theirs = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const publicKey = theirs.publicKey.export({ type: "spki", format: "pem" });
  const config = parseConfig({ platforms: { bench: { protocol: "hub88", operatorId: 1, walletUrl, publicKey } } });
  const [db, keys] = [localDatabase(endpoint), newKeys()];
  const way = direct(await createBackend({ db, config, keys, folder, url: "" }));

  const staff = caller(way, await signStaffToken(keys.staff, { subject: "bench", roles: ["cashier"] }));
  const transfer = await enter(way, staff, { playerId: "transfer", balance: 1_000_000 });
  await transfer.post("/deuces-wild/machine/insertCoins", { amount: 1_000_000 });
  const launch = JSON.stringify({
    operator_id: 1,
    game_code: "deuces-wild",
    currency: "EUR",
    user: "u",
    token: randomUUID(),
  });
  const signature = sign("sha256", Buffer.from(launch), theirs.privateKey).toString("base64");
  const { url } = await caller(way).post("/platforms/bench/game/url", launch, { "x-hub88-signature": signature });
  const players = [transfer, caller(way, /token=([^&]+)/.exec(url)?.[1])];

  const times: number[][] = [[], []];
  for (let hand = 0; hand < WARM_UP_HANDS + HANDS; hand++) {
    for (const [index, player] of players.entries()) times[index]?.push(await timeMs(() => playHand(player)));
  }
  db.client.destroy();
  return times.map((each) => median(each.slice(WARM_UP_HANDS)));
}

export async function run(): Promise<void> {
  let calls = 0;
  const wallet = createServer(async (request, response) => {
    const { request_uuid } = (await json(request)) as { request_uuid: string };
    calls++;
    response.end(JSON.stringify({ status: "RS_OK", request_uuid, balance: 1e9 }));
  });
  await once(wallet.listen(0, "127.0.0.1"), "listening");
  const walletUrl = `http://127.0.0.1:${(wallet.address() as AddressInfo).port}`;
  const folder = scratchFolder();
  const engine = await startEngine(engineBinary(folder), join(folder, "bench.db"));
  const [transfer = 0, platform = 0] = await withLogsDiscarded(() =>
    measure(engine.endpoint, folder, walletUrl),
  ).finally(engine.stop);
  wallet.close();
  rmSync(folder, { recursive: true });
  if (calls !== 2 * (WARM_UP_HANDS + HANDS))
    throw new Error(`The wallet got ${calls} calls, and not two for each hand`);

  console.log("A Deuces Wild hand with keys, median ms, from a casino's wallet that answers at once over HTTP");
  console.log(`  transfer wallet ${transfer.toFixed(2)}, casino's wallet ${platform.toFixed(2)}`);
  report("casino's wallet / transfer wallet", platform / transfer, { atMost: 2 });
}
