import pMap from "p-map";
import type { Commit } from "../../../domain/commit.ts";
import type { Runtime } from "../../core/runtime.ts";
import { writeAll } from "../../store/batch.ts";
import type { Write } from "../../store/transaction.ts";
import { noteLargeSums } from "./day-sums.ts";
import { putListedEvent } from "./records.ts";
import { significantRows, sizesInForce } from "./rows.ts";

const COMMITS_AT_ONCE = 8;

/** Lists the commits' significant events, and records the sums that they make large. A repeat changes nothing. */
export async function onLogged(runtime: Runtime, commits: readonly Commit[], timeZone: string): Promise<void> {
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
