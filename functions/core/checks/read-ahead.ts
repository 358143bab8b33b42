// A call to the database costs far more than one more item in it, so the commits that the checks will ask for are read
// in batches beforehand. Commits never change, and a check reads for itself whatever it does not find here.
import { pMapIterable } from "p-map";
import { placeOf } from "../../../domain/audit/chain.ts";
import type { Commit } from "../../../domain/commit.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Database } from "../../store/database.ts";
import type { Place } from "../../store/find-commits.ts";
import { type Inspected, inspectCommits, type Scanned, streamsInTable } from "../../store/inspection.ts";
import type { Store } from "../runtime.ts";

/** About as many as one page of a query. */
const COMMITS_AT_ONCE = 1000;
/** A round's length is unknown, so it is read in these steps. Few that are played alone go beyond them. */
const FIRST_VERSIONS = [
  [1, 2, 3],
  [4, 5, 6],
];

/** By `placeOf`. */
export type KnownCommits = ReadonlyMap<string, Commit>;

export interface ReadAhead extends Scanned {
  linked: KnownCommits;
  /** Set where the items may be only a part of the stream: the item before them, if there is one. */
  part?: { before: Inspected | undefined } | undefined;
}

/** A damaged commit may name a place that DynamoDB refuses as a key, which would fail the whole batch. */
export const readIfPossible = (db: Database, places: readonly Place[]): Promise<KnownCommits> =>
  inspectCommits(db, places).catch((error: Error) => {
    if (error.name !== "ValidationException") throw error;
    return new Map();
  });

/** The commits that were written together with these. */
export function readLinked(db: Database, items: readonly Inspected[]): Promise<KnownCommits> {
  const links = items.flatMap(({ commit }) => Object.entries(commit.private.links ?? {}));
  return readIfPossible(
    db,
    links.map(([stream, version]) => ({ stream, version })),
  );
}

/** The first commits of each round of a known game, as far as they go without a gap. */
export async function readRoundStarts(
  { db, games }: Store,
  roundIds: readonly string[],
): Promise<Map<string, Commit[]>> {
  const starts = new Map(roundIds.filter((id) => games.find(id)).map((id): [string, Commit[]] => [id, []]));
  for (const versions of FIRST_VERSIONS) {
    const wanted = [...starts]
      .filter(([, commits]) => commits.length + 1 === versions[0])
      .flatMap(([id, commits]) =>
        versions.map((version) => ({ stream: streamName(games.of(id).round, id), version, commits })),
      );
    const known = await readIfPossible(db, wanted);
    for (const place of wanted) {
      const commit = known.get(placeOf(place));
      if (commit?.version === place.commits.length + 1) place.commits.push(commit);
    }
  }
  return starts;
}

async function* inGroups(streams: AsyncIterable<Scanned>): AsyncGenerator<Scanned[]> {
  let [group, commits]: [Scanned[], number] = [[], 0];
  for await (const scanned of streams) {
    group.push(scanned);
    commits += scanned.items?.length ?? COMMITS_AT_ONCE;
    if (commits < COMMITS_AT_ONCE) continue;
    yield group;
    [group, commits] = [[], 0];
  }
  yield group;
}

/** Every stream of the table. A round comes with the commits that it names, which a longer stream reads as it goes. */
export async function* streamsReadAhead({ db, games }: Store): AsyncGenerator<ReadAhead> {
  async function withLinked(group: Scanned[]): Promise<ReadAhead[]> {
    const ofRounds = group.flatMap(({ stream, items = [] }) => (games.ofStream(stream, "round") ? items : []));
    const linked = await readLinked(db, ofRounds);
    return group.map((scanned) => ({ ...scanned, linked }));
  }
  const groups = inGroups(streamsInTable(db, COMMITS_AT_ONCE));
  for await (const group of pMapIterable(groups, withLinked, { concurrency: 3 })) yield* group;
}
