import { raiseAlarm } from "../../../core/alarms.ts";
import { noteOnce } from "../../../core/commands/notes.ts";
import type { Witness } from "../../../core/config/log.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { readLogHead } from "../head.ts";
import { unfinishedFrom } from "../publish.ts";
import { type Answer, ask, type Failure, failed, forked } from "./ask.ts";
import { NEW_WITNESS, nextFor, type Signed, type Witnessing, type WitnessState, withOffer } from "./offers.ts";
import { type Progress, updateWitnessing } from "./record.ts";

const MAX_CALLS = 3;
const FAILING_MS = 300_000;
const RETRY_MS = { least: 1000, most: 60_000 };

export const nameOf = ({ key }: Witness): string => key.replace(/\+.*/, "");

/** How the calls ended, and the size that the witness has as far as they show. */
type Outcome = { answer: Answer; size: number };

/** The log may have grown since the offer, and the tables' head lags behind the log's files after a restore. */
async function beyondOffer(runtime: Runtime, size: number): Promise<Failure | null> {
  const ours = (await readLogHead(runtime.db))?.size ?? 0;
  if (size <= ours) return null;
  let begun = ours;
  for await (const entries of unfinishedFrom(logStorageOf(runtime).files, ours)) {
    begun += entries.length;
    if (size <= begun) return failed("It is ahead of the tables, which have yet to catch up with the log's files");
  }
  return forked(`it has ${size} entries, and the log has ${begun}`);
}

async function askFrom(runtime: Runtime, witness: Witness, believed: number, offer: Signed): Promise<Outcome> {
  let size = believed <= offer.size ? believed : 0;
  for (let calls = 0; calls < MAX_CALLS; calls++) {
    const answer = await ask(runtime, witness, size, offer);
    if (answer.kind !== "other-size") return { answer, size: answer.kind === "cosigned" ? offer.size : size };
    if (answer.size > offer.size) {
      const failure = await beyondOffer(runtime, answer.size);
      return failure ? { answer: failure, size } : { answer, size: answer.size };
    }
    size = answer.size;
  }
  return { answer: failed(`It answered 409 ${MAX_CALLS} times running`), size };
}

function after(before: WitnessState, { answer, size }: Outcome, now: number): WitnessState {
  if (answer.kind === "other-size") return { ...before, size };
  if (answer.kind === "cosigned") {
    const cosigned = Math.max(before.cosigned, size);
    return { ...before, size: cosigned, cosigned, cosignedAt: now, failingSince: null };
  }
  const lastError = { at: now, message: answer.message, fork: answer.fork };
  return { ...before, size, failingSince: before.failingSince ?? now, lastError };
}

/** Null if it has signed all that there is. One that fails rests for a quarter of the time that it has been failing. */
function restOf({ state, head }: Progress, key: string, now: number): number | null {
  const witness = state.witnesses[key] ?? NEW_WITNESS;
  const { failingSince, lastError } = witness;
  if (!nextFor(state, witness, head)) return null;
  if (failingSince === null || !lastError || lastError.at > now) return 0;
  const pause = Math.min(RETRY_MS.most, Math.max(RETRY_MS.least, (lastError.at - failingSince) / 4));
  return Math.max(0, lastError.at + pause - now);
}

async function report(runtime: Runtime, witness: Witness, state: Witnessing, failure: Failure): Promise<void> {
  const { cosigned, failingSince } = state.witnesses[witness.key] ?? NEW_WITNESS;
  const facts = { witness: nameOf(witness), reason: failure.message };
  if (failure.fork) {
    raiseAlarm(runtime, "WitnessSawFork", facts);
    // The event itself makes the log grow, so its subject must not depend on the log's size.
    await noteOnce(runtime, `witness-saw-fork/${state.logKey}/${witness.key}/${cosigned}`, {
      what: "witness-saw-fork",
      reference: facts.witness,
      private: { reason: failure.message },
    });
  } else if (runtime.now() - (failingSince ?? Infinity) > FAILING_MS) raiseAlarm(runtime, "WitnessFailing", facts);
  else runtime.logger.warn("a witness did not cosign", facts);
}

/** Has one witness cosign its next checkpoint. Answers in how long its next turn is, or null if there is no more. */
export async function takeTurn(runtime: Runtime, witness: Witness): Promise<number | null> {
  const { key } = witness;
  const start = await updateWitnessing(runtime);
  if (!start) return null;
  const known = start.state.witnesses[key] ?? NEW_WITNESS;
  const offer = nextFor(start.state, known, start.head);
  const restMs = restOf(start, key, runtime.now());
  if (!offer || restMs) return restMs;

  const outcome = await askFrom(runtime, witness, known.size, offer);
  const { answer } = outcome;
  const end = await updateWitnessing(runtime, (state) => {
    if (state.logKey !== start.state.logKey) return state;
    const witnesses = { ...state.witnesses, [key]: after(state.witnesses[key] ?? known, outcome, runtime.now()) };
    return { ...(answer.kind === "cosigned" ? withOffer(state, offer, { [key]: answer.line }) : state), witnesses };
  });
  if (end && answer.kind === "failed") await report(runtime, witness, end.state, answer);
  return end ? restOf(end, key, runtime.now()) : null;
}
