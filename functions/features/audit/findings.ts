import pMap from "p-map";
import { DAY_MS } from "../../../domain/calendar.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import type { AuditPart } from "../../core/checks/walk.ts";
import { noteOutsideChange } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { CALLS_AT_ONCE, getItems } from "../../store/batch.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, writeAlone } from "../../store/transaction.ts";
import type { Lap } from "./progress.ts";

/** The part that last saw a difference, and when. */
interface Sighting {
  pk: string;
  part: AuditPart;
  at: number;
}

export const MAX_EXAMPLES = 10;
/** The parts that go over old data take in a new day up to this much later than those that follow play. */
const HANDOVER_MS = 2 * DAY_MS;

const keyOf = (difference: string) => ({ pk: `audit#found#${hashedKey(difference)}`, sk: "-" });

/** One alarm and one significant event for all that a step has found, so that wide damage floods neither. */
async function announce(runtime: Runtime, part: AuditPart, lap: Lap, differences: string[]): Promise<void> {
  const examples = differences.slice(0, MAX_EXAMPLES);
  raiseAlarm(runtime, "AuditDifference", { part, count: differences.length, examples });
  const more = differences.length > examples.length ? `, and ${differences.length - examples.length} more` : "";
  const reference = `audit/${part}/${hashedKey(String(lap.startedAt), ...differences).slice(0, 16)}`;
  await noteOutsideChange(runtime, reference, `The standing audit found: ${examples.join("; ")}${more}.`).catch(
    (error: Error) => {
      if (error instanceof StoreUnavailable) throw error;
      // The house's own stream may be what was damaged, and that must not stop the audit.
      runtime.logger.error("the difference could not be recorded", { error });
    },
  );
}

/** Announces the differences that are news: those never seen before, and those that had gone for a whole lap. */
export async function reportFindings(
  runtime: Runtime,
  part: AuditPart,
  { lap, last }: { lap: Lap; last: Lap | null },
  differences: string[],
): Promise<void> {
  const { db } = runtime;
  const seen = new Map((await getItems<Sighting>(db, "state", differences.map(keyOf))).map((each) => [each.pk, each]));
  const news = differences.filter((difference) => {
    const sighting = seen.get(keyOf(difference).pk);
    return !sighting || sighting.at + (sighting.part === part ? 0 : HANDOVER_MS) < (last?.startedAt ?? 0);
  });
  if (news.length > 0) await announce(runtime, part, lap, news);
  const puts = differences.map((difference) => putRecord(db, { ...keyOf(difference), part, at: runtime.now() }));
  await pMap(puts, (put) => writeAlone(db, put), { concurrency: CALLS_AT_ONCE });
}
