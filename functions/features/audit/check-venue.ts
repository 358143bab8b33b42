import { traceRound } from "../../../domain/audit/trace.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import type { Currency } from "../../../domain/money.ts";
import { isLive, isoTime } from "../../../domain/round.ts";
import { type Event, streamName } from "../../../domain/stream.ts";
import type { StreamCheck } from "../../core/checks/stream-check.ts";
import { tasksBefore } from "../../core/commands/agenda.ts";
import { roundCommits } from "../../core/stored-round.ts";
import type { Database } from "../../store/database.ts";
import { inspectCommit, presenceOf } from "../../store/inspection.ts";
import { everyShard, SHARDS, shardOf } from "../../store/tables.ts";
import type { Write } from "../../store/transaction.ts";
import { registerTable } from "../play/index.ts";

const FAR_FUTURE = 10 ** 14;

/** Each venue's earliest alarm. Only venues with a running clock have one. */
export type Wakeups = Map<string, number>;

export async function readWakeups(db: Database, shards = everyShard(SHARDS.agenda)): Promise<Wakeups> {
  const alarms: Wakeups = new Map();
  for (const shard of shards) {
    for await (const task of tasksBefore(db, shard, FAR_FUTURE)) {
      if (task.kind === "alarm" && !alarms.has(task.venueId)) alarms.set(task.venueId, task.at);
    }
  }
  return alarms;
}

/** Checks the head of a venue against its open round and its alarm. If either stream moves on meanwhile, it proves nothing. */
async function checkHead(
  check: StreamCheck,
  game: RegisteredGame,
  id: string,
  venue: unknown,
  alarms: Wakeups,
): Promise<void> {
  const { db, stream, head } = check;
  const { open } = game.roundsAt(venue);
  const commits = open === null ? [] : await roundCommits(db, game, open);
  const { round, broken } = traceRound(game, commits);
  const deadline = game.deadline({ venue, round });
  const rings = (known: Wakeups): boolean => deadline === null || (known.get(id) ?? FAR_FUTURE) <= deadline;

  let difference: string | null = null;
  if (open !== null && !broken && !(round && isLive(round))) {
    difference = `${stream} is waiting for round ${open}, which ${round ? "has ended" : "is missing"}`;
  } else if (round?.deadline && !broken && game.roundToLoad(venue, round.deadline) !== open) {
    difference = `${stream} has a later deadline for round ${open} than the round has, whose last commit is missing`;
  } else if (!rings(alarms) && !rings(await readWakeups(db, [shardOf(id, SHARDS.agenda)]))) {
    difference = `${stream} has a clock that runs out at ${isoTime(deadline ?? 0)}, and its alarm is missing`;
  }
  if (difference === null || (await inspectCommit(db, stream, head + 1))) return;
  if (open === null || !(await inspectCommit(db, streamName(game.round, open), commits.length + 1))) {
    check.report(difference);
  }
}

async function checkListed(check: StreamCheck, entry: Write): Promise<void> {
  const { db, stream, head } = check;
  // A table that has moved on may have been closed meanwhile.
  if ((await presenceOf(db, entry)) === "there" || (await inspectCommit(db, stream, head + 1))) return;
  await check.expect(entry, `the lobby's entry for ${stream}`);
}

export async function checkVenue(check: StreamCheck, game: RegisteredGame, id: string, alarms: Wakeups): Promise<void> {
  let venue: unknown;
  let opening: { currency: Currency; at: number } | undefined;
  let status: "open" | "closed" = "open";
  for await (const item of check.replay(game.venue)) {
    venue = item.state;
    const { version, at, events } = item.commit;
    if (events.some(({ type }) => type === "table-closed")) status = "closed";
    if (venue === undefined || version > 1 || game.owner(venue)) continue;
    // A shared table's first event names its currency.
    const [{ currency }] = events as [Event & { currency: Currency }];
    opening = { currency, at };
  }
  if (opening) await checkListed(check, registerTable(check.db, opening.currency, id, opening.at, status));
  if (venue !== undefined) await checkHead(check, game, id, venue, alarms);
}
