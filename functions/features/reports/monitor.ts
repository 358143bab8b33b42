import { lineName, rtpLines } from "../../../domain/books/reports.ts";
import { type Breach, breachNote } from "../../../domain/books/significant.ts";
import { addDays, dayOf } from "../../../domain/calendar.ts";
import { executeAs, SYSTEM } from "../../core/commands/execute.ts";
import { note } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { breachKept, keepBreach } from "../significant-events/index.ts";
import { progressOf, readBooks } from "./days.ts";

/** In days up to today. A gross fault shows soonest in a short window, and a small one only in a long one. */
const WINDOWS = [2, 30, 365];

/** Makes a line's first breach of each day in UTC a commit of the house. False if there has been one. */
function record(runtime: Runtime, breach: Breach): Promise<boolean> {
  return executeAs(runtime, SYSTEM, async (unit) => {
    if (await breachKept(runtime.db, breach)) return false;
    await note(unit, breachNote(breach));
    unit.also(keepBreach(runtime.db, breach));
    return true;
  });
}

/** Judges every line of the RTP report, and records those in breach, each for the shortest window that shows it. */
export async function watchReturns(runtime: Runtime): Promise<Breach[]> {
  const at = runtime.now();
  const progress = await progressOf(runtime);
  if (progress.upgrading) return [];
  const to = dayOf(at, progress.timeZone);
  const { days } = await readBooks(runtime.db, progress, addDays(to, 1 - Math.max(...WINDOWS)), to);
  const breaches = new Map<string, Breach>();
  const currencies = new Set(days.flatMap(({ totals }) => Object.keys(totals.tallies)));
  for (const currency of currencies) {
    for (const from of WINDOWS.map((length) => addDays(to, 1 - length))) {
      const within = days.filter(({ day }) => day >= from);
      for (const line of rtpLines(runtime.games, within, currency)) {
        const name = `${currency}/${lineName(line)}`;
        if (line.breach && !breaches.has(name)) breaches.set(name, { at, currency, from, to, line });
      }
    }
  }
  for (const breach of breaches.values()) {
    if (await record(runtime, breach)) runtime.logger.warn("the return is outside its limits", { breach });
  }
  return [...breaches.values()];
}
