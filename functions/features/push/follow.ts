import { type Commit, replay } from "../../../domain/commit.ts";
import { type Aggregate, type Event, streamName } from "../../../domain/stream.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import type { Reader } from "../../core/commands/unit-of-work.ts";
import type { Database } from "../../store/database.ts";
import { loadStream, type Snapshot, unwritten } from "../../store/streams.ts";

const followed = cachePerDatabase<Snapshot<unknown>>(2000);

/** Gives streams as these commits, or later ones, leave them. It reads only one of which it has missed a commit. */
export function follow(db: Database, commits: readonly Commit[]): Reader {
  return async <State>(aggregate: Aggregate<State, Event>, id: string) => {
    const name = streamName(aggregate, id);
    const own = commits.filter(({ stream }) => stream === name).sort((a, b) => a.version - b.version);
    let snapshot = (followed(db).get(name) as Snapshot<State> | undefined) ?? unwritten(aggregate.initialState);
    for (const commit of own) {
      const { prev, version, hash, at } = commit;
      if ((prev ?? "") === snapshot.hash)
        snapshot = { state: replay(aggregate, [commit], snapshot.state), version, hash, at };
    }
    if (snapshot.hash !== own.at(-1)?.hash) snapshot = await loadStream(db, aggregate, id);
    followed(db).set(name, snapshot);
    return snapshot;
  };
}
