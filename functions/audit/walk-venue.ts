import { traceRound } from "../../domain/audit/trace.ts";
import type { AnyGame } from "../../domain/game.ts";
import { type Table, tableAggregate } from "../../domain/holdem/table.ts";
import { isLive, isoTime } from "../../domain/round.ts";
import { streamName } from "../../domain/stream.ts";
import { tasksBefore } from "../store/agenda.ts";
import type { Database } from "../store/database.ts";
import { inspectCommit } from "../store/inspection.ts";
import { registerTable } from "../store/registers.ts";
import { everyShard, SHARDS, shardOf } from "../store/tables.ts";
import { roundCommits } from "./record.ts";
import type { Walk } from "./walk.ts";

const FAR_FUTURE = 10 ** 14;

/** Each venue's earliest alarm. Only venues with a running clock have one. */
export type Alarms = Map<string, number>;

export async function readAlarms(db: Database, shards = everyShard(SHARDS.agenda)): Promise<Alarms> {
  const alarms: Alarms = new Map();
  for (const shard of shards) {
    for await (const task of tasksBefore(db, shard, FAR_FUTURE)) {
      if (task.kind === "alarm" && !alarms.has(task.venueId)) alarms.set(task.venueId, task.at);
    }
  }
  return alarms;
}

/** Checks the head of a venue against its open round and its alarm. If either stream moves on meanwhile, it proves nothing. */
async function checkHead(walk: Walk, game: AnyGame, id: string, venue: unknown, alarms: Alarms): Promise<void> {
  const { db, stream, head } = walk;
  const { open } = game.roundsAt(venue);
  const commits = open === null ? [] : await roundCommits(db, game, open);
  const { round, broken } = traceRound(game, commits);
  const deadline = game.deadline({ venue, round });
  const rings = (known: Alarms): boolean => deadline === null || (known.get(id) ?? FAR_FUTURE) <= deadline;

  let difference: string | null = null;
  if (open !== null && !broken && !(round && isLive(round))) {
    difference = `${stream} is waiting for round ${open}, which ${round ? "has ended" : "is missing"}`;
  } else if (round?.deadline && !broken && game.roundToLoad(venue, round.deadline) !== open) {
    difference = `${stream} has a later deadline for round ${open} than the round has, whose last commit is missing`;
  } else if (!rings(alarms) && !rings(await readAlarms(db, [shardOf(id, SHARDS.agenda)]))) {
    difference = `${stream} has a clock that runs out at ${isoTime(deadline ?? 0)}, and its alarm is missing`;
  }
  if (difference === null || (await inspectCommit(db, stream, head + 1))) return;
  if (open === null || !(await inspectCommit(db, streamName(game.round, open), commits.length + 1))) {
    walk.report(difference);
  }
}

export async function walkVenue(walk: Walk, game: AnyGame, id: string, alarms: Alarms): Promise<void> {
  let venue: unknown;
  for await (const item of walk.replay(game.venue)) {
    venue = item.state;
    const opened =
      item.commit.version === 1 && game.venue === tableAggregate ? (venue as Table | undefined) : undefined;
    if (opened?.clocks) {
      walk.checkIndexed(item);
      await walk.expect(
        registerTable(walk.db, opened.currency, id, item.commit.at),
        `the lobby's entry for ${walk.stream}`,
      );
    }
  }
  if (venue !== undefined) await checkHead(walk, game, id, venue, alarms);
}
