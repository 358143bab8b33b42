import { checkHash } from "../../../domain/audit/chain.ts";
import { traceRound } from "../../../domain/audit/trace.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import { isLive, isoTime } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Database } from "../../store/database.ts";
import { inspectBefore, inspectCommit } from "../../store/inspection.ts";
import { everyShard, SHARDS, shardOf } from "../../store/tables.ts";
import { tasksBefore } from "../commands/agenda.ts";
import { roundCommits } from "../stored-round.ts";
import type { Integrity, VenueRead } from "./integrity.ts";
import { type StreamCheck, storedState } from "./stream-check.ts";

const FAR_FUTURE = 10 ** 14;

/** Each venue's earliest wakeup. Only venues with a running clock have one. */
export type Wakeups = Map<string, number>;

export async function readWakeups(db: Database, shards = everyShard(SHARDS.agenda)): Promise<Wakeups> {
  const wakeups: Wakeups = new Map();
  for (const shard of shards) {
    for await (const task of tasksBefore(db, shard, FAR_FUTURE)) {
      if (task.kind === "alarm" && !wakeups.has(task.venueId)) wakeups.set(task.venueId, task.at);
    }
  }
  return wakeups;
}

/** Compares a venue with its open round and its wakeup. A difference counts only if neither stream has grown meanwhile. */
async function checkHead(
  check: StreamCheck,
  game: RegisteredGame,
  id: string,
  venue: unknown,
  wakeups: Wakeups,
): Promise<void> {
  const { db, stream, head } = check;
  const { open } = game.roundsAt(venue);
  const commits = open === null ? [] : await roundCommits(db, game, open);
  const { round, broken } = traceRound(game, commits);
  const deadline = game.deadline({ venue, round });
  const wakesInTime = (known: Wakeups): boolean => deadline === null || (known.get(id) ?? FAR_FUTURE) <= deadline;

  let difference: string | null = null;
  if (open !== null && !broken && !(round && isLive(round))) {
    difference = `${stream} is waiting for round ${open}, which ${round ? "has ended" : "is missing"}`;
  } else if (round?.deadline && !broken && game.roundToLoad(venue, round.deadline) !== open) {
    difference = `${stream} has a later deadline for round ${open} than the round has, whose last commit is missing`;
  } else if (!wakesInTime(wakeups) && !wakesInTime(await readWakeups(db, [shardOf(id, SHARDS.agenda)]))) {
    difference = `${stream} has a clock that runs out at ${isoTime(deadline ?? 0)}, and its alarm is missing`;
  }
  if (difference === null || (await inspectCommit(db, stream, head + 1))) return;
  if (open === null || !(await inspectCommit(db, streamName(game.round, open), commits.length + 1))) {
    check.report(difference);
  }
}

export async function checkVenue(
  check: StreamCheck,
  game: RegisteredGame,
  id: string,
  features: readonly Integrity[],
  wakeups: Wakeups,
): Promise<void> {
  let venue: unknown;
  let opening: VenueRead["opening"];
  let latest: unknown;
  for await (const { commit, state } of check.replay(game.venue)) {
    venue = state;
    if (commit.version === 1 && state !== undefined) opening = { commit, state };
    latest = state ?? latest;
  }
  if (check.isPartial && !opening && latest !== undefined) {
    const first = await inspectBefore(check.db, check.stream, 2);
    const state = first && checkHash(first.commit) === null ? storedState(game.venue, first) : undefined;
    if (first && state !== undefined) opening = { commit: first.commit, state };
  }
  for (const feature of features) await feature.checkVenue?.(check, { game, id, opening, latest });
  if (venue !== undefined) await checkHead(check, game, id, venue, wakeups);
}
