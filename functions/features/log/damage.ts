import { entriesOf } from "../../../domain/account/account.ts";
import { checkLink } from "../../../domain/audit/chain.ts";
import { linkedAccounts } from "../../../domain/audit/evidence.ts";
import type { Commit } from "../../../domain/commit.ts";
import { BadTile } from "../../../domain/log/tiles.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Store } from "../../core/runtime.ts";
import { collect, type Database, isStoreRejection, StoreUnavailable } from "../../store/database.ts";
import { Unreadable } from "../../store/find-commits.ts";
import { inspectStream } from "../../store/inspection.ts";
import { nativeSha256 } from "../../store/sha256.ts";

/**
 * For `catch`: answers where the hash chain of one of these streams is broken. If all are whole, the error came from
 * the database or from a bug of ours, and is thrown again, so that the work waits and nothing is left out.
 */
export async function damageBehind(db: Database, error: Error, streams: readonly string[]): Promise<Unreadable> {
  if (isStoreError(error)) throw error;
  for (const stream of streams) {
    let previous: Commit | undefined;
    for await (const { commit } of inspectStream(db, stream)) {
      const fault = checkLink(previous, commit, nativeSha256);
      if (fault) return new Unreadable("damaged", fault);
      previous = commit;
    }
  }
  throw error;
}

/** Whether an error came from a file of the log that is missing or garbled, and not from a failure to read it. */
export const isDamage = (error: Error): boolean =>
  [BadTile, SyntaxError, TypeError].some((kind) => error instanceof kind) || error.name === "ValidationException";

const isStoreError = (error: Error): boolean => error instanceof StoreUnavailable || isStoreRejection(error);

/** A commit's own stream, the rounds whose money it books and, for a round's commit, its players' accounts. */
async function streamsBehind({ db, games }: Store, commit: Commit): Promise<string[]> {
  const rounds = entriesOf(commit).flatMap(({ roundId }) => {
    const game = roundId && games.find(roundId);
    return game ? [streamName(game.round, roundId)] : [];
  });
  const ofRound = games.ofStream(commit.stream, "round") ? await collect(inspectStream(db, commit.stream)) : [];
  const accounts = ofRound.flatMap((each) => linkedAccounts(each.commit)).map(([stream]) => stream);
  return [...new Set([...rounds, commit.stream, ...accounts])];
}

/**
 * Does the work for all the commits at once or, if that fails, for fewer and fewer, so that one damaged record stops no
 * others. A commit that fails by itself, and rests on a damaged stream, gets an `Unreadable` in place of its result.
 */
export async function skippingDamagedCommits<T>(
  { db, games }: Store,
  commits: readonly Commit[],
  work: (commits: readonly Commit[]) => Promise<T[]>,
): Promise<(T | Unreadable)[]> {
  try {
    return await work(commits);
  } catch (thrown) {
    const [error, [first]] = [thrown as Error, commits];
    if (!first || isStoreError(error)) throw error;
    if (commits.length === 1) return [await damageBehind(db, error, await streamsBehind({ db, games }, first))];
    const half = Math.ceil(commits.length / 2);
    const earlier = await skippingDamagedCommits({ db, games }, commits.slice(0, half), work);
    return [...earlier, ...(await skippingDamagedCommits({ db, games }, commits.slice(half), work))];
  }
}
