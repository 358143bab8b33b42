import { account, entriesOf } from "../../domain/account/account.ts";
import { UNREADABLE } from "../../domain/audit/chain.ts";
import { linkedAccounts, type RoundRecord } from "../../domain/audit/evidence.ts";
import { CUT_MENDED, HOUSE_STREAM, isMendNote } from "../../domain/audit/mend.ts";
import { heldFor, isOfRound } from "../../domain/audit/position.ts";
import type { Trace } from "../../domain/audit/trace.ts";
import { type Commit, eventsOf } from "../../domain/commit.ts";
import { RESTORER_ID, streamName } from "../../domain/stream.ts";
import type { Database } from "../store/database.ts";
import { inspectCommit, inspectStream } from "../store/inspection.ts";
import { readCommits, versionAt } from "../store/streams.ts";

type StoredRecord = RoundRecord<Commit>;

/** The rounds and command ids that `after-restore` has mended. Their commits will never pair off one for one. */
export function mendedIn(ofHouse: readonly Commit[]): Set<string> {
  const mended = new Set<string>();
  for (const commit of ofHouse) {
    const events: { type: string; what?: string; reference?: string }[] =
      commit.hash === UNREADABLE ? [] : commit.events;
    for (const { what, reference } of events) if (what === CUT_MENDED && reference) mended.add(reference);
  }
  return mended;
}

export const isByRestorer = (commit: Commit): boolean => commit.private.actorId === RESTORER_ID;

/** The commits that `after-restore` has added to the house's stream. */
export async function readRestoreNotes(db: Database): Promise<Commit[]> {
  const notes: Commit[] = [];
  for await (const { commit } of inspectStream(db, HOUSE_STREAM)) if (isByRestorer(commit)) notes.push(commit);
  return notes;
}

export const readMended = async (db: Database): Promise<Set<string>> => mendedIn(await readRestoreNotes(db));

/** Whether every commit that was written together with this one is there. `known` are some that need no read. */
export async function isWhole(db: Database, commit: Commit, known: readonly Commit[] = []): Promise<boolean> {
  const linked = Object.entries(commit.private.links ?? {}).map(
    ([stream, version]) =>
      known.find((other) => other.stream === stream && other.version === version) ?? inspectCommit(db, stream, version),
  );
  return (await Promise.all(linked)).every((other) => other?.commandId === commit.commandId);
}

/** A mend either adds to the round or leaves a cut in it. A round with neither is spared the search of the house. */
async function mayBeMended(db: Database, { commits, ledger }: StoredRecord): Promise<boolean> {
  if (commits.some(isByRestorer)) return true;
  return (await Promise.all(commits.map((commit) => isWhole(db, commit, ledger)))).includes(false);
}

async function readNotes(db: Database, roundId: string, startedAt: number): Promise<Commit[]> {
  const notes: Commit[] = [];
  for await (const commit of readCommits(db, HOUSE_STREAM, { newestFirst: true })) {
    if (commit.at < startedAt) break;
    if (isMendNote(commit, roundId)) notes.unshift(commit);
  }
  return notes;
}

async function readBookings(
  db: Database,
  stream: string,
  roundId: string,
  start: number,
  end: number,
): Promise<Commit[]> {
  const from = (await versionAt(db, stream, start - 1)) + 1;
  const found: Commit[] = [];
  for await (const commit of readCommits(db, stream, { from, pageSize: 100 })) {
    if (commit.at > end) break;
    const isHeld = heldFor(eventsOf(account, commit), roundId) !== 0;
    if (isHeld || entriesOf(commit).some((entry) => isOfRound(entry, roundId))) found.push(commit);
  }
  return found;
}

/** Adds to a round's record what `after-restore` did to it, if anything. */
export async function withMend(db: Database, record: StoredRecord, { round, turns }: Trace): Promise<StoredRecord> {
  const { roundId, commits } = record;
  if (!round || !(await mayBeMended(db, record))) return record;
  const notes = await readNotes(db, roundId, round.startedAt);
  if (notes.length === 0) return record;

  // A later command may have taken the version of an account commit that was lost.
  const ledger = commits.flatMap((commit) =>
    linkedAccounts(commit).flatMap(
      ([stream]) =>
        record.ledger.find((other) => other.stream === stream && other.commandId === commit.commandId) ?? [],
    ),
  );
  const seated = turns.flatMap(({ transfers }) => transfers.flatMap(({ playerId }) => playerId ?? []));
  const accounts = new Set([...seated.map((id) => streamName(account, id)), ...ledger.map(({ stream }) => stream)]);
  const mendedAt = Math.max(...notes.map(({ at }) => at));
  const bookings = await Promise.all(
    [...accounts].map((stream) => readBookings(db, stream, roundId, round.startedAt, mendedAt)),
  );
  const unpaired = bookings.flat().filter(({ hash }) => !ledger.some((paired) => paired.hash === hash));
  return { ...record, ledger, mend: { notes, ledger: unpaired } };
}
