import type { Booked } from "../../../domain/account/events.ts";
import { UNREADABLE } from "../../../domain/audit/chain.ts";
import { firstDifference, tell } from "../../../domain/audit/difference.ts";
import { addTerms, type Equations } from "../../../domain/audit/equation.ts";
import { CUT_MENDED } from "../../../domain/audit/mend.ts";
import { bookedPosition, recordedPosition } from "../../../domain/audit/position.ts";
import { traceRound } from "../../../domain/audit/trace.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Store } from "../../core/runtime.ts";
import { roundCommits } from "../../core/stored-round.ts";
import type { Database } from "../../store/database.ts";
import { inspectStream } from "../../store/inspection.ts";

/** The ids that the house has named so. Their commits no longer pair off one for one, and never will. */
export async function readMended(db: Database): Promise<Set<string>> {
  const mended = new Set<string>();
  for await (const { commit } of inspectStream(db, streamName(houseAggregate, HOUSE_ID))) {
    const events: { type: string; what?: string; reference?: string }[] =
      commit.hash === UNREADABLE ? [] : commit.events;
    for (const { what, reference } of events) if (what === CUT_MENDED && reference) mended.add(reference);
  }
  return mended;
}

/** Holds the sum of an account's entries for a mended round against that round, and adds the house's part to the equation. */
export async function checkMendedRound(
  { db, games, stream, equations }: Store & { stream: string; equations: Equations },
  playerId: string,
  roundId: string,
  entries: readonly Booked[],
): Promise<string | null> {
  const game = games.of(roundId);
  const recorded = recordedPosition(traceRound(game, await roundCommits(db, game, roundId)), playerId);
  if (entries[0]) addTerms(equations, entries[0].currency, { house: recorded.staked - recorded.paid });
  const difference = firstDifference(bookedPosition(entries), recorded);
  return difference && `for the mended round ${roundId}, ${stream}'s ${tell(difference, "the round gives")}`;
}
