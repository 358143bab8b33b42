import { type Evidence, makeEvidence } from "../../domain/audit/evidence.ts";
import { type Refusal, refuse } from "../../domain/refusal.ts";
import { isLive } from "../../domain/round.ts";
import type { StoredRound } from "./record.ts";

/** Evidence holds every card, so there is none until the round is known to have ended. */
export function evidenceOf({ game, record, trace }: StoredRound, playerId: string | null): Evidence | Refusal {
  if (trace.round && !isLive(trace.round)) return makeEvidence(game, record, trace.round, playerId);
  return refuse(
    "wrong-phase",
    trace.broken
      ? "This round's record is damaged before its end, so it has no evidence. Replay the round to see where."
      : "This round has not ended, and its seed is still secret. Ask again once it has.",
  );
}
