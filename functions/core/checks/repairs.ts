import type { AccountEvent } from "../../../domain/account/events.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { Currency } from "../../../domain/money.ts";
import type { Archive } from "../../store/s3.ts";
import type { Write } from "../../store/transaction.ts";
import type { UnitOfWork } from "../commands/unit-of-work.ts";
import type { Runtime } from "../runtime.ts";

/** One run of `after-restore`. */
export interface Restore {
  runtime: Runtime;
  report: RestoreReport;
  /** The casinos that were found to have an outbox, whether or not the config names them. */
  platforms: Set<string>;
}

/** A feature's steps, in the order that they are taken. Each may be taken twice, since a run can be interrupted. */
export interface Repairs {
  first?(): Promise<unknown>;
  /** Before any commit is added, which could take the version of a lost one. `again` if this run has got past it once. */
  beforeNewCommits?(again: boolean): Promise<void>;
  /** The records that were written with a commit and are missing, as one list of writes for each transaction. */
  missingRecords?(commit: Commit): Promise<Write[][]>;
  /** Sees each of a player's commits since a cut round began, newest first, in the unit that will mend the round. */
  beforeMendingRound?(unit: UnitOfWork, seat: { playerId: string; roundId: string }, events: AccountEvent[]): void;
  /** The commits from a time on that an archive has, whether or not the tables do. */
  archivedSince?(archive: Archive, from: number): AsyncIterable<Commit>;
  /** Whether `bringBack` needs this commit of an account, if the restore has lost it. */
  mustSurvive?(commit: Commit): boolean;
  /** Gets an account's lost commits, oldest first. */
  bringBack?(playerId: string, lost: readonly Commit[]): Promise<void>;
  last?(): Promise<void>;
}

/** What a run did. After one that was interrupted, that is the rest. */
export interface RestoreReport {
  /** When the run began that this one went on with, if any. */
  resumed: string | null;
  /** The tables and machines found. */
  venues: number;
  seedsReplaced: number;
  roundsVoided: string[];
  /** The rounds, and the command ids of other transactions, of which the restore kept only a part. */
  cutsMended: string[];
  recordsMended: number;
  /** How many transactions with casinos now wait for a person. */
  stuck: number;
  /** Exclusions, limits and suspensions. */
  protectionRestored: number;
  log: LogRestored | null;
  /** Null without an archive. */
  lost: LostMovement[] | null;
  /** Play is not safe until there are none. `venueId` may also name an account, a round or a record. */
  failures: { venueId: string; reason: string }[];
}

export interface LogRestored {
  /** Null if there is no log yet. */
  origin: string | null;
  newOrigin: boolean;
  /** How many entries this run named as lost. */
  lostEntries: number;
}

/** Money that crossed to or from the operator or a casino, and that the restored tables know nothing of. */
export interface LostMovement {
  at: string;
  playerId: string;
  /** Null for a transfer wallet. */
  platform: string | null;
  type: string;
  /** A casino transaction's id, or a transfer's reference. */
  id: string;
  currency: Currency;
  amount: number;
  roundId: string | null;
}
