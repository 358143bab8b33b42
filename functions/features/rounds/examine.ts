import { type Check, checkPaid, verifyRecord } from "../../../domain/audit/verify.ts";
import type { Owed } from "../../../domain/owed.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { isLive, isOurId, isoTime, venueIdOf } from "../../../domain/round.ts";
import { isOverdue } from "../../core/commands/venue.ts";
import { unseal } from "../../core/keys/sealing.ts";
import type { Runtime } from "../../core/runtime.ts";
import { paidUp, readRound, roundCommits, type StoredRound } from "../../core/stored-round.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { loadStream } from "../../store/streams.ts";
import { venueNow } from "../play/index.ts";
import { owedToAll } from "../wallets/index.ts";
import { UNKNOWN_ROUND } from "./void.ts";

export interface Examined extends StoredRound {
  checks: Check[];
  owed: Owed[];
}

/** Turns what went wrong into a failed check, unless it was the store that could not be reached. */
const failing =
  (name: string, what: string) =>
  (error: Error): Check => {
    if (error instanceof StoreUnavailable) throw error;
    return { name, ok: false, detail: `${what}: ${error.message}` };
  };

/** A round that has lost its last commits looks live, and its chain is whole. Only its table or machine shows that it ended. */
async function checkStillOpen({ db }: Runtime, { game, record }: StoredRound): Promise<Check | null> {
  const { roundId, commits } = record;
  const venue = await loadStream(db, game.venue, venueIdOf(roundId));
  if (game.roundsAt(venue.state).open === roundId) return null;
  const endedMeanwhile = (await roundCommits(db, game, roundId)).length > commits.length;
  const detail = "the table or machine is done with this round, so the round's last commits are missing";
  return endedMeanwhile ? null : { name: "end", ok: false, detail };
}

async function verify(runtime: Runtime, stored: StoredRound): Promise<Check[]> {
  const { game, record, trace } = stored;
  if (!trace.round || trace.broken || !isLive(trace.round)) return verifyRecord(game, record, trace);
  const keys = await runtime.sealingKeys();
  const open = await checkStillOpen(runtime, stored).catch(failing("end", "the table or machine cannot be read"));
  const faults = open ? [open] : [];
  let serverSeed: string | undefined;
  try {
    serverSeed = unseal(keys, trace.round.seed);
  } catch (error) {
    faults.push(failing("commitment", "the server seed cannot be unsealed")(error as Error));
  }
  return [...verifyRecord(game, record, trace, serverSeed), ...faults];
}

async function catchUp(runtime: Runtime, stored: StoredRound, at: number): Promise<StoredRound> {
  const { game, record, trace } = stored;
  if (!isOverdue(trace.round?.deadline ?? null, at)) return paidUp(runtime, stored);
  await venueNow(runtime, game, venueIdOf(record.roundId), at);
  return paidUp(runtime, await readRound(runtime.db, game, record.roundId));
}

/**
 * Reads and verifies a round for staff. An overdue clock and unpaid seats are dealt with first, but only on a record
 * that verifies: no money moves on a damaged one, and it is shown as it is.
 */
export async function examineRound(runtime: Runtime, roundId: string, at: number): Promise<Examined | Refusal> {
  const game = isOurId(roundId) ? runtime.games.find(roundId) : undefined;
  const found = game && (await readRound(runtime.db, game, roundId));
  if (!game || !found?.record.commits.length) return UNKNOWN_ROUND;

  let [stored, checks] = [found, await verify(runtime, found)];
  if (checks.every(({ ok }) => ok)) {
    const caught = await catchUp(runtime, found, at).catch(failing("clock", "the round cannot be moved on"));
    if ("ok" in caught) checks.push(caught);
    else if (caught !== found) [stored, checks] = [caught, await verify(runtime, caught)];
  }
  const { round, broken, turns } = stored.trace;
  const players = turns.flatMap(({ transfers }) => transfers);
  const owed = (await owedToAll(runtime.db, players)).filter((each) => each.roundId === roundId);
  const reservation = owed.length > 0 ? "a casino's wallet has yet to confirm some of it" : undefined;
  if (round && !broken && !isLive(round)) checks.push(checkPaid(game, round, reservation));
  if (round?.deadline && !broken && isOverdue(round.deadline, at) && !checks.some(({ name }) => name === "clock")) {
    const detail = `the clock ran out at ${isoTime(round.deadline)} and has not finished the round`;
    checks.push({ name: "clock", ok: false, detail });
  }
  return { ...stored, checks, owed };
}
