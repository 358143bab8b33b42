import { CroupierError } from "./error.ts";
import type { Round as AnyRound } from "./shapes.ts";

type Round = Pick<AnyRound, "id" | "version" | "status" | "endedAt" | "fairness">;

interface Rounds<R> {
  round: R | null;
  lastRound: R | null;
}

/** Files the round that a command answered with, as a GET of its table or machine would. */
export function roundsAfter<R extends Round>(lastRound: R | null, touched: R | null): Rounds<R> {
  if (touched?.endedAt === null) return { round: touched, lastRound };
  // A round that was cancelled with seats in it lost a seed, which everyone is to see.
  const tookNoBet = touched?.status === "cancelled" && touched.fairness.clientSeeds.length === 0;
  return { round: null, lastRound: touched && !tookNoBet ? touched : lastRound };
}

export function versionOfRound({ round, lastRound }: Rounds<Round>, id: string): number | undefined {
  return [round, lastRound].find((each) => each?.id === id)?.version;
}

export function openRound<R>({ round }: Rounds<R>): R {
  if (round) return round;
  throw new CroupierError("wrong-phase", "No round is open here. Start one first.", { status: 409 });
}
