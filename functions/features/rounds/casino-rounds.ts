// Each casino's ended rounds, so that its list need not look through every other casino's. It follows the log.

import pMap from "p-map";
import type { Round } from "../../../domain/round.ts";
import type { LogConsumer, Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { writeAll } from "../../store/batch.ts";
import { collect, type Database, getItem, partition } from "../../store/database.ts";
import { everyShard, shardOf, timeKey } from "../../store/tables.ts";
import type { Span } from "../../store/time-index.ts";
import { putRecord, type Write } from "../../store/transaction.ts";
import { platformOf } from "../casinos/index.ts";

const ROUNDS_AT_ONCE = 16;
/** A partition takes 500 of these a second. Stored keys depend on this count. */
const SHARDS = 4;
const SINCE_KEY = { pk: "casino-rounds#", sk: "since" };

interface CasinoRound {
  sk: string;
  roundId: string;
  endedAt: number;
}

const partitionOf = (platform: string, shard: number): string => `casino-rounds#${platform}#${shard}`;

/** The lists are complete from this time on. Releases before 0.3.0 kept none. */
export const listedSince = async (db: Database): Promise<number> =>
  (await getItem<{ at: number }>(db, "state", SINCE_KEY))?.at ?? Infinity;

async function listingsOf({ db, games }: Runtime, round: Round): Promise<Write[]> {
  const { id: roundId, endedAt } = round;
  if (endedAt === null) return [];
  const players = games
    .of(roundId)
    .outcome(round)
    .seats.flatMap(({ playerId }) => playerId ?? []);
  const platforms = new Set(await Promise.all(players.map((playerId) => platformOf(db, playerId))));
  const listing = { sk: `${timeKey(endedAt)}#${roundId}`, roundId, endedAt };
  return [...platforms].flatMap((name) =>
    name ? putRecord(db, { pk: partitionOf(name, shardOf(roundId, SHARDS)), ...listing }) : [],
  );
}

/** A repeat changes nothing. */
export const onLogged: LogConsumer = async (runtime, commits, _timeZone, roundAfter) => {
  const { db } = runtime;
  if (platformsOf(runtime).size === 0) return;
  const rounds = new Map(commits.flatMap((commit) => roundAfter(commit) ?? []).map((round) => [round.id, round]));
  if (rounds.size === 0) return;
  const writes = await pMap(rounds.values(), (round) => listingsOf(runtime, round), { concurrency: ROUNDS_AT_ONCE });
  if ((await listedSince(db)) === Infinity) writes.push([putRecord(db, { ...SINCE_KEY, at: runtime.now() })]);
  await writeAll(db, writes.flat(), SHARDS);
};

/** Up to `most` rounds of these casinos, newest first, from the one whose `sk` is `start` if that is given. */
export async function readCasinoRounds(
  db: Database,
  platforms: readonly string[],
  { from, to }: Span,
  start: string | undefined,
  most: number,
): Promise<CasinoRound[]> {
  const [first, last] = [timeKey(Math.max(0, from)), `${timeKey(Math.max(0, to))}$`];
  const range = { from: first, to: start !== undefined && start < last ? start : last, newestFirst: true };
  if (range.from > range.to) return [];
  const lists = platforms
    .flatMap((name) => everyShard(SHARDS).map((shard) => partitionOf(name, shard)))
    .map((pk) => collect(partition<CasinoRound>(db, pk, { ...range, pageSize: most }), most));
  // A round at a shared table can be in several of them.
  const bySk = new Map((await Promise.all(lists)).flat().map((round) => [round.sk, round]));
  return [...bySk.values()].sort((a, b) => (a.sk < b.sk ? 1 : -1)).slice(0, most);
}
