import pMap from "p-map";
import { isDue, STUCK } from "../../../domain/account/delivery.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformNames } from "../../core/settings.ts";
import { collect, type Database } from "../../store/database.ts";
import { checkHome } from "../../store/home.ts";
import { everyShard } from "../../store/tables.ts";
import { transact } from "../../store/transaction.ts";
import { deliverInTurn, revised } from "./deliver.ts";
import { OUTBOX_SHARDS, outboxShard, putTransaction, readTransaction, type StoredDelivery } from "./outbox.ts";

const SEATS_AT_ONCE = 32;
const OLD_MS = 300_000;
const ALARM_EVERY_MS = 60_000;

export interface OutboxPass {
  pending: number;
  stuck: number;
  /** How many were due, and were tried. */
  tried: number;
}

export async function readOutbox(db: Database, platform: string): Promise<StoredDelivery[]> {
  const shards = await Promise.all(everyShard(OUTBOX_SHARDS).map((shard) => collect(outboxShard(db, platform, shard))));
  return shards.flat().map(({ delivery }) => delivery);
}

export const countOf = (waiting: StoredDelivery[], wanted: StoredDelivery["status"]): number =>
  waiting.filter(({ status }) => status === wanted).length;

const raisedAt = cachePerDatabase<number>(1000);

/** Each alarm is raised again every minute, for as long as its cause lasts. */
function raiseAlarmsFor(runtime: Runtime, platform: string, waiting: StoredDelivery[]): void {
  const times = raisedAt(runtime.db);
  const now = runtime.now();
  const causes = [
    ["PlatformTransactionStuck", waiting.filter(({ status }) => status === "stuck")],
    [
      "PlatformTransactionOld",
      waiting.filter(({ status, createdAt }) => status === "pending" && Math.abs(now - createdAt) > OLD_MS),
    ],
  ] as const;
  for (const [alarm, { length: count }] of causes) {
    if (count === 0 || Math.abs(now - (times.get(platform + alarm) ?? 0)) < ALARM_EVERY_MS) continue;
    times.set(platform + alarm, now);
    raiseAlarm(runtime, alarm, { platform, count });
  }
}

/** One pass over a platform's outbox. Any number may run at once, and each platform has its own, so none waits for another. */
export async function workOutbox(given: Runtime, platform: string, budgetMs = 10_000): Promise<OutboxPass> {
  await checkHome(given.db);
  const waiting = await readOutbox(given.db, platform);
  // The budget is for sending. If reading used it up, a long outbox would never get shorter.
  const runtime = { ...given, giveUpAt: given.elapsed() + budgetMs };
  raiseAlarmsFor(runtime, platform, waiting);
  const now = runtime.now();
  // Those that have waited longest go first, so that a pass which runs out of time starves none.
  const due = waiting.filter((each) => isDue(each, now)).sort((a, b) => Number(a.nextAt) - Number(b.nextAt));
  const seats = new Map<string, StoredDelivery[]>();
  for (const each of due) {
    // The rollback of a bet that was given up holds up nothing.
    const seat = each.unused ? each.id : `${each.roundId}/${each.playerId}`;
    seats.set(seat, [...(seats.get(seat) ?? []), each]);
  }
  await pMap(seats.values(), (deliveries) => deliverInTurn(runtime, deliveries), { concurrency: SEATS_AT_ONCE });
  return { pending: countOf(waiting, "pending"), stuck: countOf(waiting, "stuck"), tried: due.length };
}

/** After a restore: a casino may have settled these rounds already, so all that waits now waits for a person. */
export async function holdPending(runtime: Runtime): Promise<StoredDelivery[]> {
  const { db } = runtime;
  const held: StoredDelivery[] = [];
  for (const platform of platformNames(runtime)) {
    for (const copy of await readOutbox(db, platform)) {
      for (
        let read = await readTransaction(db, copy.id);
        read && read.nextAt !== null;
        read = await readTransaction(db, copy.id)
      ) {
        const next = revised(read, { ...STUCK, cause: "restore" }, runtime.now());
        if (await transact(db, putTransaction(db, next))) held.push(next);
      }
    }
  }
  return held;
}
