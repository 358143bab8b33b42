import type { Day } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { Inspected } from "../../store/inspection.ts";
import type { Runtime } from "../runtime.ts";

/** The parts of the standing audit, in the order that staff see them. */
export const AUDIT_PARTS = ["new-days", "books", "new-archive", "streams", "records", "log", "archive"] as const;
export type AuditPart = (typeof AUDIT_PARTS)[number];

/** The last day that is final in the books. */
export interface FinalDay {
  day: Day;
  startsAt: number;
  /** The log has all of the day's commits before this index. */
  logSize: number;
}

/** Commits that follow each other in one stream. A round is always given whole. */
export interface Stretch {
  stream: string;
  items: Inspected[];
  isWhole: boolean;
}

/** What every step of one run is given. */
export interface WalkTerms {
  /** It counts what is read through it. */
  runtime: Runtime;
  final: FinalDay | undefined;
  /** What `after-restore` has written to the house's stream, which accounts for what a restore lost. */
  restoreNotes: readonly Commit[];
  /** Answers the differences that every feature's checks of a stream find. */
  checkStretches(stretches: readonly Stretch[]): Promise<string[]>;
}

export interface Step<Cursor> {
  cursor: Cursor;
  /** `waiting` leaves the rest to a later run. */
  outcome: "more" | "waiting" | "done";
  /** How many commits, records, entries or files it has got past. */
  checked: number;
  /** Each is worded the same whenever it is found, since that is how one is known to have been reported. */
  differences: string[];
}

/**
 * One part of the standing audit. It goes over its data in laps, and a lap in steps whose cost does not depend on how
 * much data there is. A step may be taken again, or by two processes at once. A cursor is stored as JSON.
 */
export interface Walk<Cursor = unknown> {
  part: AuditPart;
  /** It keeps up with play, so it gets more of the budget than those that go over old data. */
  followsPlay?: boolean;
  /** Where a lap starts, given where the last one ended. Undefined if there is nothing to go over. */
  begin(terms: WalkTerms, last: Cursor | undefined): Promise<Cursor | undefined>;
  step(terms: WalkTerms, cursor: Cursor): Promise<Step<Cursor>>;
}
