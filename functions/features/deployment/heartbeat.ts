import { HOUSE_ID, houseAggregate, type Noted } from "../../../domain/books/house.ts";
import { DAY_MS } from "../../../domain/calendar.ts";
import { isoTime } from "../../../domain/round.ts";
import { executeAs, SYSTEM } from "../../core/commands/execute.ts";
import { type Heartbeat, note, putHeartbeat, readHeartbeat } from "../../core/commands/notes.ts";
import { keepFall } from "../../core/commands/wrong-clock.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { failedCheck, fingerprintNow } from "./software.ts";

/** A schedule is precise to a minute, so a beat that is a little late is no outage. */
const OUTAGE_MS = 180_000;

/** The databases whose server has hashed its programs since it started. */
const checked = new WeakSet<Runtime["db"]>();

function outage(last: Heartbeat | undefined, now: number, restarted: boolean): Noted[] {
  if (!last || now < last.at || (now - last.at <= OUTAGE_MS && !restarted)) return [];
  const reason = restarted ? "The server was stopped" : "The server did not run, or could not reach its database";
  const after = { upAt: isoTime(now), atMostSeconds: Math.ceil((now - last.at) / 1000) };
  return [{ what: "outage", before: { lastSeenAt: isoTime(last.at) }, after, private: { reason } }];
}

function change(last: Heartbeat | undefined, { version, digest, settingsDigest }: Fingerprint): Noted[] {
  if (last?.digest === digest && last.settingsDigest === settingsDigest) return [];
  const what = last?.digest === digest ? "Other settings" : "Other programs";
  const reason = last ? `${what} came into use` : "The first fingerprint was taken";
  const before = last ? { digest: last.digest, settingsDigest: last.settingsDigest } : null;
  return [{ what: "software-changed", before, after: { version, digest, settingsDigest }, private: { reason } }];
}

/**
 * Call it every minute. It keeps a heartbeat and records a gap in that as an outage. At the start and once a day it hashes
 * the programs, and records a change or a failed check. If this process is the `onlyServer`, its start ends an outage too.
 */
export async function watchSystem(runtime: Runtime): Promise<void> {
  const { db, onlyServer = false } = runtime;
  const isStart = !checked.has(db);
  await executeAs(runtime, SYSTEM, async (unit) => {
    // The heartbeat is read after the house, so two servers cannot both record one thing.
    await unit.load(houseAggregate, HOUSE_ID);
    const [last, now] = [await readHeartbeat(db), runtime.now()];
    const events = outage(last, now, isStart && onlyServer);
    keepFall(unit, last, now);
    if (last && !isStart && now >= last.checkedAt && now < last.checkedAt + DAY_MS) {
      unit.also(putHeartbeat(db, { ...last, at: now }));
    } else {
      const found = fingerprintNow(runtime);
      events.push(...change(last, found), ...failedCheck(runtime, found));
      unit.also(
        putHeartbeat(db, { at: now, digest: found.digest, settingsDigest: found.settingsDigest, checkedAt: now }),
      );
    }
    await note(unit, ...events);
    return null;
  });
  checked.add(db);
}
