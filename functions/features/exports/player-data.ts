import { pMapIterable } from "p-map";
import { account } from "../../../domain/account/account.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import type { Commit } from "../../../domain/commit.ts";
import { privateVenueId } from "../../../domain/games/venue.ts";
import { present } from "../../../domain/invariant.ts";
import { isoTime } from "../../../domain/round.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import { loadStream, readCommits, versionAt } from "../../store/streams.ts";
import { END_OF_TIME } from "../../store/time-index.ts";
import { viewPlayer } from "../cashier/index.ts";
import { loadRound, readLateCommands } from "../play/index.ts";
import { readListedEvents } from "../significant-events/index.ts";
import { roundEntered } from "./game-play.ts";
import type { ExportJob } from "./records.ts";
import { type Chunk, COMMITS_AT_ONCE, type Sheet } from "./sheet.ts";

/** `by` is the kind of actor. Who among the staff acted is their personal data, and not the player's. */
type DataRow = { record: string; at: string; by: string | null; data: unknown };

/** The player's streams, each up to the version that it had at the start, and then the significant events. */
interface Position {
  streams: [name: string, last: number][];
  /** Of the first of `streams`: how much of it is done. */
  version: number;
  /** The last significant event that is done. */
  place?: string;
}

const PAGE_SIZE = 200;
/** Roughly how much of the work the account is, with its rounds. */
const ACCOUNT_SHARE = 0.9;

async function roundOf(runtime: Runtime, roundId: string, playerId: string): Promise<DataRow[]> {
  const game = runtime.games.of(roundId);
  const [round, late] = await Promise.all([loadRound(runtime, game, roundId), readLateCommands(runtime.db, roundId)]);
  if (!round) return [];
  const data = game.view(round.state, round, { playerId });
  return [
    { record: "round", at: data.startedAt, by: null, data },
    ...late
      .filter((command) => command.playerId === playerId)
      .map(({ action, street, receivedAt }) => ({
        record: "late-command",
        at: isoTime(receivedAt),
        by: "player",
        data: { roundId, action, street },
      })),
  ];
}

async function rowsOf(runtime: Runtime, commit: Commit, playerId: string): Promise<DataRow[]> {
  const stamp = { at: isoTime(commit.at), by: commit.actor };
  const { kind, id: venueId } = splitStreamName(commit.stream);
  // What a venue keeps private is the player's id, their last bets, and the seed of a round that is still to be played.
  if (kind !== account.kind)
    return commit.events.map((event) => ({ record: "venue-event", ...stamp, data: { venueId, ...event } }));
  const events = commit.events.map((event, index) => ({
    record: "account-event",
    ...stamp,
    data: { ...event, ...commit.private.events?.[index] },
  }));
  const roundId = roundEntered(commit);
  return roundId === undefined ? events : [...events, ...(await roundOf(runtime, roundId, playerId))];
}

/** The account, and the tables and machines that are one of its wallets' own. */
async function streamsOf({ db, games }: Runtime, playerId: string, currencies: string[]): Promise<Position["streams"]> {
  const house = await loadStream(db, houseAggregate, HOUSE_ID);
  const everOffered = games.idsWith(Object.keys(house.state.games)).map((id) => games.byId(id));
  const venues = everOffered.flatMap(({ venue, venuePrefixes }) =>
    venuePrefixes.flatMap((prefix) =>
      currencies.map((currency) => streamName(venue, privateVenueId(prefix, { playerId, currency }))),
    ),
  );
  const names = [streamName(account, playerId), ...venues];
  const heads = await Promise.all(names.map((name) => versionAt(db, name, END_OF_TIME)));
  return names.map((name, index): [string, number] => [name, heads[index] ?? 0]).filter(([, last]) => last > 0);
}

async function* chunks(runtime: Runtime, job: ExportJob): AsyncGenerator<Chunk<DataRow>> {
  const { db } = runtime;
  const playerId = present(job.playerId, "the player");
  let position = job.position as Position | null;
  if (position === null) {
    const data = await viewPlayer(runtime, playerId, (await loadStream(db, account, playerId)).state);
    const currencies = data.wallets.map(({ currency }) => currency);
    position = { streams: await streamsOf(runtime, playerId, currencies), version: 0 };
    yield { rows: [{ record: "player", at: isoTime(runtime.now()), by: null, data }], position, progress: 0 };
  }
  for (const [index, [name, last]] of position.streams.entries()) {
    const streams = position.streams.slice(index);
    const from = index === 0 ? position.version + 1 : 1;
    const chunkOf = async (commit: Commit): Promise<Chunk<DataRow>> => ({
      rows: await rowsOf(runtime, commit, playerId),
      position: { streams, version: commit.version },
      progress: ACCOUNT_SHARE * (name === streamName(account, playerId) ? commit.version / last : 1),
    });
    // By version and not by time, so that commits with a wrong date are there too.
    const commits = readCommits(db, name, { from, to: last, pageSize: PAGE_SIZE });
    yield* pMapIterable(commits, chunkOf, { concurrency: COMMITS_AT_ONCE });
  }

  const start = position.place;
  await catchUp(runtime);
  for await (const { place, event } of readListedEvents(
    db,
    { playerId },
    { from: 0, to: END_OF_TIME },
    start,
    PAGE_SIZE,
  )) {
    const { at, actor, actorId: _actorId, ...data } = event;
    if (place === start) continue;
    const rows = [{ record: "significant-event", at, by: actor, data }];
    yield { rows, position: { streams: [], version: 0, place }, progress: ACCOUNT_SHARE };
  }
}

/** All that is stored about one player, in every currency and from the first day on. */
export const playerDataSheet: Sheet<DataRow> = {
  columns: ["record", "at", "by", "data"],
  chunks,
  totalsOf: () => ({}),
};
