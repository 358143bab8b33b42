import pMap from "p-map";
import { entriesOf } from "../../../../domain/account/account.ts";
import {
  isPlay,
  ledgerPosting,
  playerPosting,
  playersIn,
  roundPosting,
  stepsOf,
} from "../../../../domain/books/postings.ts";
import { addTotals, type Totals } from "../../../../domain/books/totals.ts";
import { type Day, dayOf } from "../../../../domain/calendar.ts";
import type { Commit } from "../../../../domain/commit.ts";
import type { BookableGame } from "../../../../domain/games/game.ts";
import { present } from "../../../../domain/invariant.ts";
import type { Round } from "../../../../domain/round.ts";
import { cachePerDatabase } from "../../../core/cache.ts";
import type { Store } from "../../../core/runtime.ts";
import type { Database } from "../../../store/database.ts";
import { accountsAfter, nameOf, readCommitsBefore } from "../../../store/find-commits.ts";
import { readCommits } from "../../../store/streams.ts";
import { platformOf } from "../../casinos/index.ts";

const STREAMS_AT_ONCE = 32;
/** In steady play a wallet's previous round is within the first few commits. */
const PAGES = { first: 6, later: 200 };

/** A stream's commits before one, newest first. Those at hand are not read again. */
async function* commitsBefore(db: Database, commit: Commit, atHand: Map<number, Commit>): AsyncGenerator<Commit> {
  let to = commit.version - 1;
  for (let known = atHand.get(to); known; known = atHand.get(--to)) yield known;
  const from = Math.max(1, to - PAGES.first + 1);
  yield* readCommits(db, commit.stream, { from, to, newestFirst: true });
  yield* readCommits(db, commit.stream, { to: from - 1, newestFirst: true, pageSize: PAGES.later });
}

/**
 * The currency and day of an account's latest play, by the hash of its latest commit that was posted here. It saves a
 * read for every round but a player's first of the day, and a hash stands for all before it, so it is never out of date.
 */
const latestPlay = cachePerDatabase<string>(100_000);

async function ofAccount(db: Database, commit: Commit, atHand: Map<number, Commit>, timeZone: string): Promise<Totals> {
  const money = ledgerPosting(commit);
  const play = entriesOf(commit).find(isPlay);
  const today = dayOf(commit.at, timeZone);
  const before = latestPlay(db).get(commit.prev ?? "");
  const after = play ? `${play.currency} ${today} ${timeZone}` : before;
  latestPlay(db)
    .set(commit.hash, after)
    .delete(commit.prev ?? "");
  if (!play || after === before) return money;
  let previous: Day | null = null;
  let inOrderBefore: number | undefined;
  // The latest day of play up to today. Where a wrong clock has dated some, the first one found need not be that.
  for await (const earlier of commitsBefore(db, commit, atHand)) {
    if (!entriesOf(earlier).some((entry) => isPlay(entry) && entry.currency === play.currency)) continue;
    const day = dayOf(earlier.at, timeZone);
    if (day === today) return money;
    if (day > today) continue;
    if (previous === null || day > previous) previous = day;
    inOrderBefore ??= (await accountsAfter(db, [commit])).get(nameOf(commit))?.timeFellAt?.[0] ?? commit.version;
    if (earlier.version < inOrderBefore) break;
  }
  return addTotals([money, playerPosting(play, previous)]);
}

export interface Posted {
  totals: Totals;
  /** For a round's commit: the round as that left it. */
  round?: Round;
}

async function ofRound(db: Database, game: BookableGame, commits: readonly Commit[]): Promise<Posted> {
  const steps = stepsOf(game, commits);
  const platforms = new Map<string, string>();
  for (const playerId of playersIn(steps)) {
    const platform = await platformOf(db, playerId);
    if (platform !== null) platforms.set(playerId, platform);
  }
  return { totals: roundPosting(game, steps, platforms), round: present(steps.at(-1), "the round's commit").round };
}

/** What each commit adds to the books. It rests on that commit and earlier ones only, so it is the same at any time. */
export async function postingsOf(
  { db, games }: Store,
  commits: readonly Commit[],
  timeZone: string,
): Promise<Posted[]> {
  const streams = new Map<string, Map<number, Commit>>();
  for (const commit of commits)
    streams.set(commit.stream, (streams.get(commit.stream) ?? new Map()).set(commit.version, commit));

  const rounds = [...streams].filter(([stream]) => games.ofStream(stream, "round"));
  const ends = rounds.map(([stream, atHand]) => ({ stream, version: Math.max(...atHand.keys()) }));
  const earlierIn = await readCommitsBefore(db, ends);

  const postings = new Map<string, Posted>();
  const post = async ([stream, atHand]: [string, Map<number, Commit>]): Promise<void> => {
    const game = games.ofStream(stream, "round");
    const earlier = earlierIn.get(stream) ?? [];
    for (const commit of atHand.values()) {
      const posting = game
        ? await ofRound(db, game, [...earlier.slice(0, commit.version - 1), commit])
        : { totals: await ofAccount(db, commit, atHand, timeZone) };
      postings.set(nameOf(commit), posting);
    }
  };
  await pMap(streams, post, { concurrency: STREAMS_AT_ONCE });
  return commits.map((commit) => postings.get(nameOf(commit)) as Posted);
}
