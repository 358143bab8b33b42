import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import { type SignificantEvent, significantIn, voidEvents, voidReason } from "../../../domain/books/significant.ts";
import type { Thresholds } from "../../../domain/books/sizes.ts";
import { thresholdsAt } from "../../../domain/books/watched-settings.ts";
import { type Day, dayOf } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import { present } from "../../../domain/invariant.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import type { Runtime, Store } from "../../core/runtime.ts";
import { loadStream } from "../../store/streams.ts";

export const SIGNIFICANT_COLUMNS = [
  ...["at", "day", "type", "actor", "actorId", "playerId", "currency", "game", "roundId", "amount", "reference"],
  ...["reason", "before", "after"],
];

export type SignificantRow = SignificantEvent & { day: Day };

async function voidsIn({ db, games }: Store, commit: Commit): Promise<SignificantEvent[]> {
  const game = games.ofStream(commit.stream, "round");
  if (!game || voidReason(game, commit) === undefined) return [];
  const { state } = await loadStream(db, game.round, splitStreamName(commit.stream).id, commit.version);
  return voidEvents(game, present(state, "the round"), commit);
}

export async function significantRows(
  { db, games }: Store,
  commit: Commit,
  timeZone: string,
  thresholds: Thresholds,
): Promise<SignificantRow[]> {
  const events = [...significantIn(games, commit, thresholds), ...(await voidsIn({ db, games }, commit))];
  return events.map((event) => ({ ...event, day: dayOf(commit.at, timeZone) }));
}

/** Tells the sizes of significant events at any time so far, from the house's record of its settings. */
export async function sizesInForce({ db, config }: Runtime): Promise<(at: number) => Thresholds> {
  const { state } = await loadStream(db, houseAggregate, HOUSE_ID);
  return (at) => thresholdsAt(state, at, config);
}
