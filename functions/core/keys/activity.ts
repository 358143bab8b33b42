import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { type Database, getItem, StoreUnavailable } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, transact } from "../../store/transaction.ts";
import type { Runtime } from "../runtime.ts";
import { settingsFor } from "../settings.ts";
import type { Session } from "./sessions.ts";

const keyOf = (sessionId: string) => ({ pk: `activity#${sessionId}`, sk: "-" });

/** When the player last acted in this session, if that has been stored. */
const readActivity = async (db: Database, sessionId: string): Promise<number | undefined> =>
  (await getItem<{ at: number }>(db, "state", keyOf(sessionId)))?.at;

async function keepActivity(db: Database, sessionId: string, at: number, until: number): Promise<void> {
  await transact(db, [putRecord(db, { ...keyOf(sessionId), at, expires: Math.ceil(until / 1000) })]);
}

/** To save writes, activity is stored at most once in this fraction of `inactivitySeconds`. A session may end that much early. */
const PRECISION = 1 / 100;
/** A token tells its time in whole seconds. */
const ROUNDING_MS = 999;

/** Ends a session in which the player has done nothing for `inactivitySeconds`. Reading is not acting, since pages poll. */
export async function checkActivity(runtime: Runtime, session: Session, acts: boolean): Promise<Refusal | null> {
  const { db } = runtime;
  const { inactivitySeconds } = settingsFor(runtime, session.platform);
  if (inactivitySeconds === undefined || session.onlyRound !== undefined) return null;
  const { playerId, currency, epoch, issuedAt, launch = "" } = session;
  const id = hashedKey(playerId, currency, `${epoch}/${issuedAt}`, launch);
  const [stored, now, limit] = [await readActivity(db, id), runtime.now(), inactivitySeconds * 1000];
  const last = stored ?? issuedAt + ROUNDING_MS;
  if (now - last >= limit) {
    const detail = `The session has ended, since nothing was done in it for ${inactivitySeconds} seconds. Sign in again.`;
    return refuse("token-expired", detail);
  }
  if (acts && Math.abs(now - last) >= limit * PRECISION) {
    await keepActivity(db, id, now, now + limit).catch((error: Error) => {
      // Two acts at once can cancel each other's write. The next act stores itself.
      if (!(error instanceof StoreUnavailable)) throw error;
    });
  }
  return null;
}
