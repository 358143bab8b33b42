import { raiseAlarm } from "../../core/alarms.ts";
import type { Runtime } from "../../core/runtime.ts";
import { collect } from "../../store/database.ts";
import { findIndexed } from "../../store/find-commits.ts";
import { type LogHead, readLogHead } from "./head.ts";
import { readLogged } from "./logged-streams.ts";

const STALLED_MS = 300_000;
const SAMPLE = { size: 50, lists: 20 };

export async function lagOf({ db, now }: Runtime, head: LogHead | undefined): Promise<number> {
  const span = { from: head?.cursors.readTo ?? 0, to: now() };
  const found = (await collect(findIndexed(db, span, SAMPLE.size), SAMPLE.lists)).flat();
  const streams = found.map(({ stream }) => stream);
  const logged = await readLogged(db, streams);
  const waiting = found.find(({ stream, version }) => version > (logged.get(stream)?.version ?? 0));
  const oldest = waiting ?? (found.length === SAMPLE.size * SAMPLE.lists ? found.at(-1) : undefined);
  return oldest ? span.to - oldest.at : 0;
}

/** How far the log is behind play, in milliseconds. It raises an alarm if that is too far. */
export async function watchLag(runtime: Runtime): Promise<number> {
  const lagMs = await lagOf(runtime, await readLogHead(runtime.db));
  if (lagMs > STALLED_MS) raiseAlarm(runtime, "LogStalled", { lagMs });
  return lagMs;
}
