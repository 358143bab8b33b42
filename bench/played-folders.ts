import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { openDataFolder } from "../cli/local/data-folder.ts";
import { signStaffToken } from "../cli/local/staff-tokens.ts";
import { openStorage } from "../cli/local/storage.ts";
import { parseConfig } from "../functions/setup.ts";
import { leanClient } from "../test/simulation/lean-client.ts";
import { caller, direct, enter, key } from "../test/support/callers.ts";
import { atRound, dealShared, MACHINE, playHoldem, seatPlayers, showDownShared } from "../test/support/rounds.ts";
import { built } from "./measure.ts";

/** Each machine and table plays as many rounds as any other. */
export const FLOOR = { machines: 150, headsUp: 42, shared: 8, seats: 3 };
const VENUES = FLOOR.machines + FLOOR.headsUp + FLOOR.shared;
const ROUNDS_AT_ONCE = 4;
const CONNECTIONS = 16;
/** Play is dated this long ago, so that by the true time the log and the books are final. */
const AGE_MS = 3_600_000;
const RICH = { balance: 100_000_000 };
const BET = { ante: 1000, bonus: 100 };

type Way = ReturnType<typeof direct>;
type PlayRound = () => Promise<unknown>;

async function openFloor(way: Way, staff: ReturnType<typeof caller>): Promise<PlayRound[]> {
  async function player() {
    const entered = await enter(way, staff, { playerId: randomUUID(), ...RICH });
    return { ...entered, post: (path: string, body?: object) => entered.post(path, body, key()) };
  }
  const venues: PlayRound[] = [];
  for (let count = 0; count < FLOOR.machines; count++) {
    const { post } = await player();
    await post(`${MACHINE}/insertCoins`, { amount: 100_000 });
    venues.push(async () => {
      const { round } = await post(`${MACHINE}/deal`, { coins: 5, coinValue: 100 });
      await post(`${atRound(round)}/draw`, { positions: [0, 1] });
    });
  }
  for (let count = 0; count < FLOOR.headsUp; count++) {
    const alone = await player();
    venues.push(() => playHoldem(alone, BET));
  }
  for (let count = 0; count < FLOOR.shared; count++) {
    const table = await seatPlayers({ staff, player }, FLOOR.seats);
    venues.push(async () => showDownShared(table, await dealShared(table, BET)));
  }
  return venues;
}

/** Plays through the API, with a key on each command, and leaves a copy of the data folder at each number of rounds. */
export async function playFolders(folder: string, copies: { rounds: number; folder: string }[]): Promise<void> {
  const { createBackend } = await built<typeof import("../cli/local/backend.ts")>("cli/local/backend");
  const { localDatabase } = await built<typeof import("../cli/local/local-database.ts")>("cli/local/local-database");
  const keys = openDataFolder(folder);
  let [now, played] = [Date.now() - AGE_MS, 0];
  let [backend, venues]: [Awaited<ReturnType<typeof createBackend>>?, PlayRound[]?] = [];
  const way: Way = (...request) => direct(backend)(...request);
  for (const copy of copies) {
    const storage = await openStorage(folder, undefined);
    const db = localDatabase(storage.endpoint);
    // This play is not timed, so it may go round the SDK, which would take most of its time.
    const clients = [db.client];
    while (clients.length <= CONNECTIONS) {
      db.client = await leanClient(storage.endpoint, db.client);
      clients.push(db.client);
    }
    try {
      const overrides = { now: () => now };
      backend = await createBackend({ db, config: parseConfig({}), keys, folder, url: "", overrides });
      const token = await signStaffToken(keys.staff, { subject: "bench", roles: ["cashier", "operator"] }, now);
      venues ??= await openFloor(way, caller(way, token));
      for (; played < copy.rounds; played += ROUNDS_AT_ONCE, now += 100) {
        const first = played % VENUES;
        await Promise.all(venues.slice(first, first + ROUNDS_AT_ONCE).map((playRound) => playRound()));
      }
    } finally {
      for (const client of clients) client.destroy();
      await storage.close();
    }
    cpSync(folder, copy.folder, { recursive: true });
  }
}
