import type { AccountEvent } from "../../../domain/account/events.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { Games, RegisteredGame } from "../../../domain/games/games.ts";
import type { Checkpoint } from "../../../domain/log/checkpoint.ts";
import type { Place } from "../../store/find-commits.ts";
import type { StateItem } from "../../store/scans.ts";
import type { Write } from "../../store/transaction.ts";
import type { Runtime, Store } from "../runtime.ts";
import type { KnownCommits } from "./read-ahead.ts";
import type { Repairs, Restore } from "./repairs.ts";
import type { StreamCheck } from "./stream-check.ts";
import type { FinalDay, Walk } from "./walk.ts";

/** What a feature adds to `reconcile`, the standing audit and `after-restore`. A difference is a sentence. */
export interface Integrity {
  /** Its items of the state table, by their partition key up to the first `#`. */
  records?: Record<string, RecordKind>;
  /** Called with the events of the next many commits of an account, so that what their checks need is read in batches. */
  readAheadInAccount?(check: StreamCheck, events: AccountEvent[]): Promise<void>;
  /** Called for each commit of each account. `after-restore` writes again a missing record that it `check.expect`s. */
  checkAccountCommit?(check: StreamCheck, commit: Commit, events: AccountEvent[]): Promise<void>;
  /** Called for each table or machine, once its stream has been read. */
  checkVenue?(check: StreamCheck, venue: VenueRead): Promise<void>;
  /** Called for each stream that is neither an account nor a game's, once it has been read. */
  checkOtherStream?(check: StreamCheck): Promise<void>;
  /** Checks what is made from the log, and tells `onRead` which of the log's entries it has found in the tables. */
  checkProjection?(runtime: Runtime, onRead: (index: number) => void): Promise<string[]>;
  /** Checks the log itself, after the projections. Answers the checkpoint that it checked. */
  checkLog?(runtime: Runtime, terms: LogTerms): Promise<string | null>;
  /** Its parts of the standing audit, for what the checks of streams and records do not cover. */
  walks?: readonly Walk[];
  /** Only the feature that keeps the books has this. */
  finalDay?(runtime: Runtime): Promise<FinalDay | undefined>;
  /** Called once for each run of `after-restore`. */
  repairs?(restore: Restore): Repairs;
}

export interface RecordKind {
  /** The commits that an item points to. If one is missing, `reconcile` says so and `after-restore` deletes the item. */
  pointsTo?(item: StateItem, games: Games): { name: string; commits: Place[] };
  /** Any other difference between the item and the events. */
  check?(store: Store, item: StateItem, known?: KnownCommits): Promise<string | null>;
  /** The commits that `check` will read. They are fetched in batches, and are usually among those that it gets as `known`. */
  reads?(item: StateItem): Place[];
  /** Any other reason for `after-restore` to delete the item. */
  isStray?(store: Store, item: StateItem): Promise<boolean>;
  /** What `after-restore` writes, in one transaction, for an item that it does not delete. */
  repair?(restore: Restore, item: StateItem): Promise<Write[]>;
}

export interface VenueRead {
  game: RegisteredGame;
  id: string;
  /** Its first commit and the state after that, unless the commit is damaged. */
  opening: { commit: Commit; state: unknown } | undefined;
  /** The last state that its commits could be replayed to. */
  latest: unknown;
}

export interface LogTerms {
  /** A checkpoint that someone kept, which the log must extend. */
  kept: Checkpoint | undefined;
  /** This many entries, from the first, are known to match their commits. */
  matched: number;
  report(difference: string): void;
}
