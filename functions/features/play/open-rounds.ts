import pMap from "p-map";
import { isLive } from "../../../domain/round.ts";
import { tasksBefore } from "../../core/commands/agenda.ts";
import { mayBeInScope, type Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { collect } from "../../store/database.ts";
import { loadStream } from "../../store/streams.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";
import { END_OF_TIME } from "../../store/time-index.ts";
import { loadRound, type RoundSnapshot } from "./venues.ts";

const VENUES_AT_ONCE = 32;
const TASKS_AT_ONCE = 5000;

/** The tables and machines that can have an open round, by id. An open round has a clock, and a clock has a wakeup. */
export async function busyVenues({ db, games }: Runtime, game?: string, scope: Scope = null): Promise<string[]> {
  const shards = await Promise.all(
    everyShard(SHARDS.agenda).map((shard) => collect(tasksBefore(db, shard, END_OF_TIME, TASKS_AT_ONCE))),
  );
  const wakeups = shards.flat().filter((task) => task.kind === "alarm");
  const ids = wakeups.flatMap(({ venueId, owner }) => (owner && !mayBeInScope(scope, owner) ? [] : venueId));
  return [...new Set(ids)].filter((id) => game === undefined || games.find(id)?.id === game).sort();
}

export async function openRoundsAt(runtime: Runtime, venueIds: readonly string[]): Promise<RoundSnapshot[]> {
  const openAt = async (venueId: string): Promise<RoundSnapshot[]> => {
    const game = runtime.games.of(venueId);
    const venue = await loadStream(runtime.db, game.venue, venueId);
    const round = await loadRound(runtime, game, game.roundsAt(venue.state).open);
    return round && isLive(round.state) ? [round] : [];
  };
  return (await pMap(venueIds, openAt, { concurrency: VENUES_AT_ONCE })).flat();
}
