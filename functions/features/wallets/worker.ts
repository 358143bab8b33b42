import pMap from "p-map";
import { isDue, isOver, STUCK } from "../../../domain/account/delivery.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import type { DueLanes } from "../../core/job.ts";
import { isOutOfTime, type Runtime } from "../../core/runtime.ts";
import { platformNames, platformsOf } from "../../core/settings.ts";
import { checkHome } from "../../store/home.ts";
import { transact } from "../../store/transaction.ts";
import { deliverInTurn, revised } from "./deliver.ts";
import { putTransaction, readOutbox, readTransaction, readUnqueued, type StoredDelivery } from "./outbox.ts";
import { FRONT, readFronts } from "./queue.ts";

export const POLL_MS = 1000;
const SEATS_AT_ONCE = 32;
const OLD_MS = 300_000;
const ALARM_EVERY_MS = 60_000;

export interface OutboxPass {
  /** Of those that were at the front of the queue as the pass began. */
  pending: number;
  stuck: number;
  /** How many were due, and were tried. */
  tried: number;
}

export const countOf = (waiting: StoredDelivery[], wanted: StoredDelivery["status"]): number =>
  waiting.filter(({ status }) => status === wanted).length;

const raisedAt = cachePerDatabase<number>(10_000);

interface DueAlarm {
  alarm: "PlatformTransactionStuck" | "PlatformTransactionOld";
  count: number;
}

/** Each alarm is raised again every minute, for as long as its cause lasts. */
function alarmsDue(runtime: Runtime, platform: string, front: StoredDelivery[]): DueAlarm[] {
  const now = runtime.now();
  const old = front.filter(({ createdAt }) => Math.abs(now - createdAt) > OLD_MS);
  const causes: DueAlarm[] = [
    { alarm: "PlatformTransactionStuck", count: countOf(front, "stuck") },
    { alarm: "PlatformTransactionOld", count: countOf(old, "pending") },
  ];
  const times = raisedAt(runtime.db);
  return causes.filter(
    ({ alarm, count }) => count > 0 && Math.abs(now - (times.get(platform + alarm) ?? 0)) >= ALARM_EVERY_MS,
  );
}

function raiseAlarmsFor(runtime: Runtime, platform: string, front: StoredDelivery[]): void {
  for (const { alarm, count } of alarmsDue(runtime, platform, front)) {
    raisedAt(runtime.db).set(platform + alarm, runtime.now());
    raiseAlarm(runtime, alarm, { platform, count });
  }
}

/** In how long the queue is worth another look for this one's sake. */
function waitFor(delivery: StoredDelivery, front: StoredDelivery[], now: number): number {
  // What follows another can go no sooner than that one, which may wait days for a person.
  if (delivery.nextAt === null || front.some((each) => each.id === delivery.after && !isOver(each))) return Infinity;
  // The request that is sending a new one may fail at any moment, and no commit tells of that.
  return delivery.isNew || isDue(delivery, now) ? POLL_MS : delivery.nextAt - now;
}

/** The platforms for which a pass would do something now. */
export async function platformsWithWork(runtime: Runtime): Promise<DueLanes> {
  const [now, platforms] = [runtime.now(), platformsOf(runtime)];
  const names: string[] = [];
  let soonest = Infinity;
  for (const [platform, entries] of platforms.size === 0 ? [] : await readFronts(runtime.db, now)) {
    const front = entries.filter((each) => each !== null);
    // Nothing is sent to a retired platform, but a bet that was being asked for is given up.
    const movable = platforms.get(platform) ? front : front.filter(({ kind }) => kind === "bet");
    const hasWork = movable.some((each) => isDue(each, now)) || alarmsDue(runtime, platform, front).length > 0;
    if (hasWork || front.length < entries.length) names.push(platform);
    for (const each of movable) soonest = Math.min(soonest, waitFor(each, front, now));
  }
  return { names, againInMs: soonest === Infinity ? null : soonest };
}

async function frontOf(runtime: Runtime, platform: string): Promise<StoredDelivery[]> {
  const front = (await readFronts(runtime.db, runtime.now(), platform)).get(platform) ?? [];
  if (front.every((each) => each !== null)) return front;
  throw new Error(`An entry in the outbox of ${platform} cannot be read. Run croupier reconcile.`);
}

/** True if the casino's wallet was called, and answered every time. */
async function sendAll(runtime: Runtime, due: StoredDelivery[]): Promise<boolean> {
  const seats = new Map<string, StoredDelivery[]>();
  // Those that have waited longest go first, so that a pass which runs out of time starves none.
  for (const each of due.toSorted((a, b) => Number(a.nextAt) - Number(b.nextAt))) {
    // The rollback of a bet that was given up holds up nothing.
    const seat = each.unused ? each.id : `${each.roundId}/${each.playerId}`;
    seats.set(seat, [...(seats.get(seat) ?? []), each]);
  }
  const calls = await pMap(seats.values(), (own) => deliverInTurn(runtime, own), { concurrency: SEATS_AT_ONCE });
  return calls.some(Boolean) && !calls.some((call) => call?.isUnanswered);
}

/**
 * One pass over a platform's outbox. It sends what is due at the front of the queue, and goes further only while the
 * casino answers. Any number may run at once, and each platform has its own, so none waits for another.
 */
export async function workOutbox(given: Runtime, platform: string, budgetMs = 10_000): Promise<OutboxPass> {
  await checkHome(given.db);
  const front = await frontOf(given, platform);
  // The budget is for sending. If reading used it up, a long outbox would never get shorter.
  const runtime = { ...given, giveUpAt: given.elapsed() + budgetMs };
  raiseAlarmsFor(runtime, platform, front);
  const tried = new Set<string>();
  for (let waiting = front; ; waiting = await frontOf(runtime, platform)) {
    const due = waiting.filter((each) => isDue(each, runtime.now()) && !tried.has(each.id));
    for (const { id } of due) tried.add(id);
    const isAnswering = await sendAll(runtime, due);
    if (!isAnswering || due.length < FRONT || isOutOfTime(runtime)) break;
  }
  return { pending: countOf(front, "pending"), stuck: countOf(front, "stuck"), tried: tried.size };
}

/** Enters in the queue whatever of a platform's waits outside it. One that changes meanwhile is entered by that change. */
export async function fillQueue({ db }: Runtime, platform: string): Promise<void> {
  const enter = (copy: StoredDelivery): Promise<boolean> => transact(db, putTransaction(db, copy, copy));
  await pMap(await readUnqueued(db, platform), enter, { concurrency: SEATS_AT_ONCE });
}

/** After a restore: a casino may have settled these rounds already, so all that waits now waits for a person. */
export async function holdPending(runtime: Runtime): Promise<StoredDelivery[]> {
  const { db } = runtime;
  const held: StoredDelivery[] = [];
  for (const platform of platformNames(runtime)) {
    for (const copy of await readOutbox(db, platform)) {
      for (
        let read = await readTransaction(db, copy);
        read && read.nextAt !== null;
        read = await readTransaction(db, copy)
      ) {
        const next = revised(read, { ...STUCK, cause: "restore" }, runtime.now());
        if (await transact(db, putTransaction(db, next, read))) held.push(next);
      }
    }
  }
  return held;
}
