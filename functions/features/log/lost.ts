import { HOUSE_ID, houseAggregate, type Noted } from "../../../domain/books/house.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Database } from "../../store/database.ts";
import { inspectStream } from "../../store/inspection.ts";

import { beginningOf, type LogHead } from "./head.ts";
import { originOf } from "./signer.ts";

const LOST = "log-entries-lost";

/** Indexes of the log, both ends included. */
type Run = [first: number, last: number];

/** The significant event that names entries, given in ascending order, whose commits a restore has lost. */
export function lostNote(origin: string, indexes: readonly number[]): Noted {
  const entries: Run[] = [];
  for (const index of indexes) {
    const run = entries.at(-1);
    if (run?.[1] === index - 1) run[1] = index;
    else entries.push([index, index]);
  }
  const reason = "The tables were restored from a backup that lacks the commits of these entries.";
  return { what: LOST, after: { origin, count: indexes.length, entries }, private: { reason } };
}

/** Tells whether a commit of the house has named an entry as lost. */
export async function namedAsLost(db: Database, head: LogHead): Promise<(index: number) => boolean> {
  const origins = head.keys.slice(beginningOf(head)).map((key) => originOf({ keys: [key] }));
  const runs: Run[] = [];
  for await (const { commit } of inspectStream(db, streamName(houseAggregate, HOUSE_ID))) {
    for (const { what, after } of commit.events as Partial<Noted>[]) {
      const { origin = "", entries = [] } = (what === LOST ? after : {}) as { origin?: string; entries?: Run[] };
      if (origins.includes(origin)) runs.push(...entries);
    }
  }
  return (index) => runs.some(([first, last]) => first <= index && index <= last);
}
