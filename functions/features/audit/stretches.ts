import pMap from "p-map";
import type { Commit } from "../../../domain/commit.ts";
import { checkStream } from "../../core/checks/check-stream.ts";
import { readWakeups, type Wakeups } from "../../core/checks/check-venue.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { readLinked } from "../../core/checks/read-ahead.ts";
import { StreamCheck } from "../../core/checks/stream-check.ts";
import type { Stretch, WalkTerms } from "../../core/checks/walk.ts";
import { mendedIn } from "../../core/mended-round.ts";
import type { Store } from "../../core/runtime.ts";
import { CALLS_AT_ONCE } from "../../store/batch.ts";
import { inspectBefore } from "../../store/inspection.ts";

/** Checks each stretch as `reconcile` checks a stream, going on from the commit before it. */
export function stretchChecker(
  store: Store,
  features: readonly Integrity[],
  restoreNotes: readonly Commit[],
): WalkTerms["checkStretches"] {
  const { db, games } = store;
  const mended = mendedIn(restoreNotes);
  let known: Wakeups | undefined;
  return async (stretches) => {
    const ofRounds = stretches.flatMap(({ stream, items }) => (games.ofStream(stream, "round") ? items : []));
    const [linked, wakeups] = await Promise.all([readLinked(db, ofRounds), known ?? readWakeups(db)]);
    known = wakeups;

    async function differencesIn({ stream, items, isWhole }: Stretch): Promise<string[]> {
      if (!items[0]) return [];
      const part = isWhole ? undefined : { before: await inspectBefore(db, stream, items[0].commit.version) };
      const check = new StreamCheck(store, stream, mended, { stream, items, linked, part });
      await checkStream(check, features, wakeups);
      return check.differences;
    }
    return (await pMap(stretches, differencesIn, { concurrency: CALLS_AT_ONCE })).flat();
  };
}
