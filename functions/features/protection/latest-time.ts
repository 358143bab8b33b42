import type { Account } from "../../../domain/account/account.ts";
import { account } from "../../../domain/account/account.ts";
import { correctionIn, type Fall, isAhead, latestTime } from "../../../domain/clock.ts";
import { streamName } from "../../../domain/stream.ts";
import { readFalls, readHeartbeat } from "../../core/commands/notes.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { readCommit, type Snapshot } from "../../store/streams.ts";

const RECENT_FALLS = 10;

/** The latest that it may really be, by the times at which this account or the heartbeat saw the clock fall back. */
export async function readLatestTime(unit: UnitOfWork, playerId: string, head: Snapshot<Account>): Promise<number> {
  const { db } = unit.runtime;
  const versions = head.state.timeFellAt?.slice(-RECENT_FALLS) ?? [];
  // The heartbeat comes first, since the beat that overwrites a later time also stores the fall.
  const beat = await readHeartbeat(db);
  const [stored, corrections] = await Promise.all([
    readFalls(db, RECENT_FALLS),
    Promise.all(versions.map((version) => readCommit(db, streamName(account, playerId), version))),
  ]);
  const now = unit.now();
  const falls: Fall[] = [...stored];
  if (beat && isAhead(beat.at, now)) falls.push({ from: beat.at, at: now });
  for (const commit of corrections) {
    const correction = commit && correctionIn(commit);
    if (correction) falls.push({ from: correction.from, at: commit.at });
  }
  return Math.max(head.at, latestTime(now, falls));
}
