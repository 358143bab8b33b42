import pMap from "p-map";
import { breachEvent } from "../../../domain/books/significant.ts";
import { dayOf } from "../../../domain/calendar.ts";
import type { Database } from "../../store/database.ts";
import {
  eventInScope,
  SIGNIFICANT_COLUMNS,
  type SignificantRow,
  significantRows,
  sizesInForce,
  withBreaches,
} from "../significant-events/index.ts";
import type { ExportJob } from "./records.ts";
import { COMMITS_AT_ONCE, inOrderOfTime, type Sheet, spanLeft, wantsCurrency } from "./sheet.ts";

async function wants(db: Database, job: ExportJob, row: SignificantRow): Promise<boolean> {
  if (row.currency !== null && !wantsCurrency(job, row.currency)) return false;
  if (job.playerId !== null && row.playerId !== job.playerId) return false;
  return eventInScope(db, job.platform ? [job.platform] : null, row);
}

export const significantEventsSheet: Sheet<SignificantRow> = {
  columns: SIGNIFICANT_COLUMNS,
  async *chunks(runtime, job) {
    const { db } = runtime;
    const sizesAt = await sizesInForce(runtime);
    yield* inOrderOfTime(job, withBreaches(db, spanLeft(job)), async ({ at, commits, breaches }) => {
      const recorded = await pMap(commits, (commit) => significantRows(runtime, commit, job.timeZone, sizesAt(at)), {
        concurrency: COMMITS_AT_ONCE,
      });
      const found = breaches.map((breach) => ({ ...breachEvent(breach), day: dayOf(at, job.timeZone) }));
      const rows: SignificantRow[] = [];
      for (const row of [...recorded.flat(), ...found]) if (await wants(db, job, row)) rows.push(row);
      return rows;
    });
  },
  totalsOf: ({ currency, type, amount }) => (amount === null ? {} : { [`${currency}/${type}`]: amount }),
};
