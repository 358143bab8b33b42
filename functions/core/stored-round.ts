import { linkedAccounts, type RoundRecord } from "../../domain/audit/evidence.ts";
import { type Trace, traceRound } from "../../domain/audit/trace.ts";
import type { EntryView } from "../../domain/books/ledger-view.ts";
import { voidReason } from "../../domain/books/significant.ts";
import type { Commit } from "../../domain/commit.ts";
import type { RegisteredGame } from "../../domain/games/games.ts";
import { streamName } from "../../domain/stream.ts";
import { collect, type Database } from "../store/database.ts";
import { inspectCommit, inspectStream } from "../store/inspection.ts";
import { dueSeats, payDue } from "./commands/dues.ts";
import { orThrow, SYSTEM } from "./commands/execute.ts";
import { withMend } from "./mended-round.ts";
import type { Runtime, Store } from "./runtime.ts";

/** A round as the tables hold it, whole or not. */
export interface StoredRound {
  game: RegisteredGame;
  record: RoundRecord<Commit>;
  trace: Trace;
}

export async function roundCommits(db: Database, game: RegisteredGame, roundId: string): Promise<Commit[]> {
  return (await collect(inspectStream(db, streamName(game.round, roundId)))).map(({ commit }) => commit);
}

export async function withLedger(
  read: (stream: string, version: number) => Promise<Commit | undefined>,
  game: RegisteredGame,
  roundId: string,
  commits: Commit[],
): Promise<StoredRound> {
  const linked = commits.flatMap(linkedAccounts).map(([stream, version]) => read(stream, version));
  const ledger = (await Promise.all(linked)).filter((commit) => commit !== undefined);
  return { game, record: { roundId, commits, ledger }, trace: traceRound(game, commits) };
}

export async function readRound(db: Database, game: RegisteredGame, roundId: string): Promise<StoredRound> {
  const commits = await roundCommits(db, game, roundId);
  const stored = await withLedger((...place) => inspectCommit(db, ...place), game, roundId, commits);
  return { ...stored, record: await withMend(db, stored.record, stored.trace) };
}

/** A shared table's seats are paid just after the round ends. This does what is left, so that the record is complete. */
export async function paidUp(runtime: Runtime, stored: StoredRound): Promise<StoredRound> {
  const { game, record, trace } = stored;
  const dues = dueSeats(game, trace.round);
  for (const due of dues) orThrow(await payDue(runtime, game, due, SYSTEM));
  return dues.length > 0 ? readRound(runtime.db, game, record.roundId) : stored;
}

/** A void's reason is stored once, with its round. This gives it to a ledger entry of that void. */
export async function withVoidReason({ db, games }: Store, entry: EntryView): Promise<EntryView> {
  const { type, roundId } = entry;
  const game = type === "void" && roundId !== null && games.find(roundId);
  if (!game) return entry;
  const reason = (await roundCommits(db, game, roundId)).map((commit) => voidReason(game, commit)).find(Boolean);
  return reason ? { ...entry, reason } : entry;
}
