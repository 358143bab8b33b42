import pMap from "p-map";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import type { Thresholds } from "../../../domain/books/sizes.ts";
import { thresholdsAt } from "../../../domain/books/watched-settings.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { Runtime } from "../../core/runtime.ts";
import { writeAll } from "../../store/batch.ts";
import { loadStream } from "../../store/streams.ts";
import type { Write } from "../../store/transaction.ts";
import { noteLargeSums } from "./day-sums.ts";
import { putListedEvent } from "./records.ts";
import { significantRows } from "./rows.ts";

const COMMITS_AT_ONCE = 8;

/** Lists the commits' significant events, and records the sums that they make large. A repeat changes nothing. */
export async function recordBatch(runtime: Runtime, commits: readonly Commit[], timeZone: string): Promise<void> {
  if (commits.length === 0) return;
  const { db } = runtime;
  const sizesAt = await sizesInForce(runtime);
  const writesOf = async (commit: Commit): Promise<Write[]> =>
    (await significantRows(runtime, commit, timeZone, sizesAt(commit.at))).flatMap(({ day: _day, ...event }, index) => {
      const id = `${commit.hash.slice(0, 24)}-${String(index).padStart(2, "0")}`;
      return putListedEvent(db, { id, ...event }, `${String(commit.version).padStart(12, "0")}#${id}`);
    });
  await writeAll(db, (await pMap(commits, writesOf, { concurrency: COMMITS_AT_ONCE })).flat());
  await noteLargeSums(runtime, commits, timeZone, sizesAt);
}

/** Tells the sizes of significant events at any time so far, from the house's record of its settings. */
export async function sizesInForce({ db, config }: Runtime): Promise<(at: number) => Thresholds> {
  const { state } = await loadStream(db, houseAggregate, HOUSE_ID);
  return (at) => thresholdsAt(state, at, config);
}
