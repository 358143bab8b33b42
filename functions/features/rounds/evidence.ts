import { type Evidence, makeEvidence } from "../../../domain/audit/evidence.ts";
import { commitsToProve } from "../../../domain/audit/mend.ts";
import { present } from "../../../domain/invariant.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { isLive } from "../../../domain/round.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { StoredRound } from "../../core/stored-round.ts";
import { proofOf } from "../log/index.ts";

const DAMAGED = refuse(
  "wrong-phase",
  "This round's record is too damaged to make evidence of. Replay it to see where.",
);
const LIVE = refuse("wrong-phase", "This round has not ended, and its seed is still secret. Ask again once it has.");

/** Evidence holds every card, so there is none until the round is known to have ended. */
function unproven({ game, record, trace }: StoredRound, playerId: string | null): Evidence | Refusal {
  if (!trace.round || isLive(trace.round)) return trace.broken ? DAMAGED : LIVE;
  try {
    return makeEvidence(game, record, trace.round, playerId);
  } catch {
    return DAMAGED;
  }
}

/** A round's evidence, with its proof once the log has its last commit. A log that is out of order withholds nothing else. */
export async function evidenceOf(
  stored: StoredRound,
  playerId: string | null,
  runtime: Runtime,
): Promise<Evidence | Refusal> {
  const [evidence, last] = [unproven(stored, playerId), stored.record.commits.at(-1)];
  if (isRefusal(evidence) || !last) return evidence;
  const { mend } = evidence;
  const others = mend ? commitsToProve(mend, stored.trace) : [];
  const proofs = await Promise.all([last, ...others].map((commit) => proofOf(runtime, commit))).catch(
    (error: Error) => {
      runtime.logger.warn("the log gave no proof", { error });
      return [null];
    },
  );
  if (proofs.includes(null)) return evidence;
  const [logProof, ...rest] = proofs;
  const logProofs = others.map(({ hash }, index) => ({ hash, proof: present(rest[index], "a proof") }));
  return { ...evidence, logProof, ...(mend && { mend: { ...mend, logProofs } }) };
}
