import type { Commit } from "../../../domain/commit.ts";
import { invariant } from "../../../domain/invariant.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { readCommit } from "../../store/streams.ts";
import { MAX_WRITES, transact, type Write } from "../../store/transaction.ts";
import { isOutOfTime, type Runtime } from "../runtime.ts";
import type { UnitOfWork } from "./unit-of-work.ts";

const MAX_SENDS = 6;

/** Waits a random part of a span that doubles with each attempt, so that rivals spread out. */
export function backOff(runtime: Runtime, attempt: number): Promise<void> {
  const spanMs = Math.min(4 * 2 ** attempt, 400);
  return runtime.sleep((spanMs * runtime.randomBytes(1).readUInt8()) / 256);
}

/**
 * Sends one transaction until its fate is known. It is `stale` only if it has not happened and never can.
 *
 * A send that fails for any reason but a condition may have committed, or may yet, so the same items are sent again
 * rather than decided anew. A condition can fail because an earlier send has landed, the SDK's own retry included. So
 * the witness, one of the transaction's commits, is read back to see whether it is ours.
 */
async function append(
  runtime: Runtime,
  writes: Write[],
  witness: Commit | undefined,
  sends: number,
): Promise<"committed" | "stale"> {
  const landed = async (): Promise<boolean> =>
    witness !== undefined &&
    (await readCommit(runtime.db, witness.stream, witness.version))?.commandId === witness.commandId;
  for (let send = 1; ; send++) {
    try {
      return (await transact(runtime.db, writes)) || (await landed()) ? "committed" : "stale";
    } catch (error) {
      if (!(error instanceof StoreUnavailable)) throw error;
      if (send === sends || isOutOfTime(runtime)) {
        if (await landed()) return "committed";
        throw error;
      }
      await backOff(runtime, send);
    }
  }
}

interface Terms {
  /** The receipt for the versions that the transaction leaves. */
  receiptFor?: ((versions: Record<string, number>) => Write) | undefined;
  sends?: number | undefined;
}

/** Writes a unit of work. False if a stream had moved on, so that it has to be planned again. */
export async function commit(unit: UnitOfWork, { receiptFor, sends = MAX_SENDS }: Terms = {}): Promise<boolean> {
  const { runtime } = unit;
  if (unit.changesNothing && unit.actor.kind === "system") return true;
  const { writes, commits, versions } = unit.toTransaction();
  if (receiptFor) writes.push(receiptFor(versions));
  invariant(writes.length <= MAX_WRITES, `A transaction cannot take ${writes.length} items`);
  if ((await append(runtime, writes, commits[0]?.commit, sends)) === "stale") return false;
  unit.onCommitted?.();
  runtime.onCommits?.(commits.map((each) => each.commit));
  return true;
}
