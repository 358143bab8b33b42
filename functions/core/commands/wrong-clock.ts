/*
 * What commands and jobs do about a server clock that has been wrong. A stream that is dated in the future needs no
 * care from them: `execute` has it corrected before anything is decided (correct-clock.ts).
 */

import { type Account, account } from "../../../domain/account/account.ts";
import { correctionIn, DOUBT_MS, type Fall, isAhead, latestTime } from "../../../domain/clock.ts";
import { isoTime } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import { collect, partition } from "../../store/database.ts";
import { loadStream, readCommit, type Snapshot } from "../../store/streams.ts";
import { timeKey } from "../../store/tables.ts";
import { putRecord } from "../../store/transaction.ts";
import { raiseAlarm } from "../alarms.ts";
import type { Runtime } from "../runtime.ts";
import { executeAs, SYSTEM } from "./execute.ts";
import { type Heartbeat, readHeartbeat } from "./notes.ts";
import type { UnitOfWork } from "./unit-of-work.ts";

const FALLS = "records#clock-falls";
const RECENT_FALLS = 10;

/** A heartbeat from the future shows that the clock has fallen back since. */
const fallSince = (beat: Heartbeat | undefined, now: number): Fall | undefined =>
  beat && isAhead(beat.at, now) ? { from: beat.at, at: now } : undefined;

/** Call it before the last heartbeat is overwritten, since that may be the only trace of a fall. */
export function keepFall(unit: UnitOfWork, last: Heartbeat | undefined, now: number): void {
  const fall = fallSince(last, now);
  if (!fall) return;
  const expires = Math.ceil((fall.from + DOUBT_MS) / 1000);
  unit.also(putRecord(unit.runtime.db, { pk: FALLS, sk: timeKey(fall.from), ...fall, expires }));
  raiseAlarm(unit.runtime, "ClockWrong", { datedAt: isoTime(fall.from) });
}

/**
 * The latest that the time may really be, given each recent fall of the clock. An exclusion, or the wait for a looser
 * limit, counts from then, so that a clock which is behind cannot shorten it.
 */
export async function readLatestTime(unit: UnitOfWork, playerId: string, head: Snapshot<Account>): Promise<number> {
  const { db } = unit.runtime;
  const versions = head.state.timeFellAt?.slice(-RECENT_FALLS) ?? [];
  // In this order no fall is missed, since the transaction that overwrites the heartbeat also stores the fall.
  const beat = await readHeartbeat(db);
  const [falls, corrections] = await Promise.all([
    collect(partition<Fall>(db, FALLS, { newestFirst: true, pageSize: RECENT_FALLS }), RECENT_FALLS),
    Promise.all(versions.map((version) => readCommit(db, streamName(account, playerId), version))),
  ]);
  const unstored = fallSince(beat, unit.now());
  if (unstored) falls.push(unstored);
  for (const commit of corrections) {
    const correction = commit && correctionIn(commit);
    if (correction) falls.push({ from: correction.from, at: commit.at });
  }
  return Math.max(head.at, latestTime(unit.now(), falls));
}

/** Reads an account to show its limits. If a wrong clock has dated it in the future, that is corrected first. */
export async function accountNow(runtime: Runtime, playerId: string): Promise<Account> {
  const { state, at } = await loadStream(runtime.db, account, playerId);
  if (!isAhead(at, runtime.now())) return state;
  return executeAs(runtime, SYSTEM, async (unit) => (await unit.read(account, playerId)).state);
}
