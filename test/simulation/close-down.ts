import { holdPending } from "../../functions/features/wallets/worker.ts";
import { closeDaysOnce } from "./bookkeepers.ts";
import { staffCaller } from "./caller.ts";
import { freeStuck, listTransactions, workOutboxOnce } from "./casinos.ts";
import { CALM } from "./faults.ts";
import { expireOnce } from "./free-rounds.ts";
import { kindOf } from "./games.ts";
import { runJob, sweepOnce } from "./machinery.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** A sweep takes one decision at a shared table, and a round has up to 19. */
const MAX_SWEEPS = 30;
/** A void undoes up to five transactions one after another, and each may meet an error three times more. */
const MAX_DELIVERIES = 30;

const leap = (world, ms) => world.fleet.leap(() => ms);
const workOutboxes = (world) => Promise.all(world.casinos.map((casino) => workOutboxOnce(world, casino)));

/** The timekeeper alone must end each round and empty each machine. The first night is a bad one. */
async function endRounds(world) {
  await leap(world, DAY_MS + 60_000);
  await sweepOnce(world);
  world.weather = CALM;
  let sweeps = 0;
  do {
    if (++sweeps > MAX_SWEEPS) return world.violation("ending", "the timekeeper never runs out of work");
    await leap(world, HOUR_MS / 2);
  } while ((await sweepOnce(world)).done > 0);
  for (const { id, status } of world.journal.rounds.values()) {
    world.count(`rounds: ${kindOf(id)} ${status}`);
    if (status === "live") world.violation("ending", `${id} never ended`);
  }
}

/** The rounds end as they do after a restore, when no casino may be sent anything until staff ask for it. */
async function endRoundsAsRestored(world) {
  await leap(world, 0);
  world.count("faults: restore");
  world.restoring = true;
  await runJob(world, "restore", holdPending, { sheltered: true });
  await endRounds(world);
  await workOutboxes(world);
  world.restoring = false;
}

/** By now the short grants of free rounds have run out, and the long ones have not. */
async function expireGrants(world) {
  await leap(world, DAY_MS + 2 * HOUR_MS);
  for (const grant of world.grants.values()) grant.expired = Date.parse(grant.expiresAt) <= world.scheduler.now();
  await expireOnce(world);
}

async function emptyOutboxes(world) {
  const operator = staffCaller(world, "operator-3");
  for (let turn = 0; turn < MAX_DELIVERIES; turn++) {
    await workOutboxes(world);
    let waiting = 0;
    for (const casino of world.casinos)
      waiting +=
        (await freeStuck(world, operator, casino)) + (await listTransactions(operator, casino, "pending")).length;
    if (waiting === 0) return;
    await leap(world, HOUR_MS / 2);
  }
  world.violation("ending", "the casinos' transactions never stop waiting");
}

/** With every client gone, all must come to rest. It ends once the last day that has a commit is over. */
export async function closeDown(world) {
  await (world.seed % 4 === 1 ? endRoundsAsRestored(world) : endRounds(world));
  await expireGrants(world);
  await emptyOutboxes(world);
  await leap(world, DAY_MS + 2 * HOUR_MS);
  await closeDaysOnce(world);
  const latest = world.journal.entries().reduce((most, { at }) => Math.max(most, at), 0);
  const leftMs = latest + DAY_MS + 2 * HOUR_MS - world.scheduler.now();
  if (leftMs <= 0) return;
  await leap(world, leftMs);
  await closeDaysOnce(world);
}
