import pMap from "p-map";
import type { FinalDay, Step, Stretch, Walk, WalkTerms } from "../../core/checks/walk.ts";
import { logStorageOf, type Runtime } from "../../core/runtime.ts";
import { CALLS_AT_ONCE } from "../../store/batch.ts";
import { collect } from "../../store/database.ts";
import { findAt } from "../../store/find-commits.ts";
import { inspectStream } from "../../store/inspection.ts";
import { checkTileOfEntries } from "./check.ts";
import { isDamage } from "./damage.ts";
import { type Entry, readEntries } from "./entries.ts";
import { readLogHead } from "./head.ts";
import { lostIn } from "./restore.ts";

/** The entries from `from` up to, but without, `to`. */
interface Range {
  from: number;
  to: number;
}

/** Checks the range as far as its first tile goes, and answers the entries whose commits must be there. */
async function stepThrough(terms: WalkTerms, { from, to }: Range): Promise<Step<Range> & { entries: Entry[] }> {
  const { runtime, restoreNotes } = terms;
  const head = await readLogHead(runtime.db);
  const differences: string[] = [];
  if (from >= to) return { cursor: { from, to }, outcome: "done", checked: 0, differences, entries: [] };
  if (!head || head.size < to) {
    differences.push("the log's head is missing, or has been set back");
    return { cursor: { from, to: from }, outcome: "done", checked: 0, differences, entries: [] };
  }
  const isLost = lostIn(restoreNotes, head);
  const isWanted = (index: number): boolean => index >= from && index < to && !isLost(index);
  const { entries, end } = await checkTileOfEntries(runtime, head, from, isWanted, (each) => differences.push(each));
  const next = Math.min(end, to);
  return {
    cursor: { from: next, to },
    outcome: next < to ? "more" : "done",
    checked: next - from,
    differences,
    entries,
  };
}

export const wholeLog: Walk<Range> = {
  part: "log",
  async begin({ runtime }) {
    const head = await readLogHead(runtime.db);
    return head && { from: 0, to: head.size };
  },
  step: stepThrough,
};

/** Where the day begins in the log, which is nearly in order of time. What cannot be read counts as the day's. */
async function firstEntryOf(runtime: Runtime, { startsAt, logSize }: FinalDay): Promise<number> {
  const { size = 0 } = (await readLogHead(runtime.db)) ?? {};
  let [low, high] = [0, logSize];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [commit] = await readEntries(logStorageOf(runtime).files, size, middle, middle + 1)
      .then((entries) => findAt(runtime.db, entries))
      .catch((error: Error) => (isDamage(error) ? [] : Promise.reject(error)));
    if (commit && commit.at < startsAt) low = middle + 1;
    else high = middle;
  }
  return low;
}

async function stretchOf({ db, games }: Runtime, stream: string, entries: readonly Entry[]): Promise<Stretch> {
  const isWhole = games.ofStream(stream, "round") !== undefined;
  const versions = entries.filter((entry) => entry.stream === stream).map(({ version }) => version);
  const span = isWhole ? {} : { from: Math.min(...versions), to: Math.max(...versions) };
  return { stream, isWhole, items: await collect(inspectStream(db, stream, span)) };
}

/** What has entered the log since the last lap, and the streams around it. The first lap takes only the last final day. */
export const newDays: Walk<Range> = {
  part: "new-days",
  followsPlay: true,
  async begin({ runtime, final }, last) {
    if (!final) return undefined;
    const from = last?.to ?? (await firstEntryOf(runtime, final));
    return { from, to: Math.max(from, final.logSize) };
  },
  async step(terms, range) {
    const { entries, differences, ...step } = await stepThrough(terms, range);
    const streams = new Set(entries.map(({ stream }) => stream));
    const stretches = await pMap(streams, (stream) => stretchOf(terms.runtime, stream, entries), {
      concurrency: CALLS_AT_ONCE,
    });
    return { ...step, differences: [...differences, ...(await terms.checkStretches(stretches))] };
  },
};
