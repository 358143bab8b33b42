import type { PlayableGame } from "../../../domain/games/game.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { isLive } from "../../../domain/round.ts";
import { applyChanges } from "../../core/commands/apply.ts";
import { executeAs, RESTORER } from "../../core/commands/execute.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { contextOf, deadlineOf, loadVenue, readOwner, setWakeup } from "../../core/commands/venue.ts";
import type { Runtime } from "../../core/runtime.ts";

export interface Renewal {
  reseeded: boolean;
  voided: string | null;
}

const REASON = "The tables were restored from a backup, and this round's server seed may have been revealed since.";

/**
 * Voids a venue's open round and replaces its waiting seed, in one transaction so that no request can slip between
 * the two. No overdue clock is applied.
 */
export async function renew(
  runtime: Runtime,
  game: PlayableGame,
  venueId: string,
  { voiding }: { voiding: boolean },
): Promise<Renewal> {
  async function plan(unit: UnitOfWork): Promise<Renewal & { deadline: number | null }> {
    const open = voiding ? game.roundsAt((await unit.load(game.venue, venueId)).state).open : null;
    const loaded = await loadVenue(unit, game, venueId, open ?? undefined, 0);
    const owner = await readOwner(unit, loaded);
    const context = contextOf(unit, venueId, loaded.keys, owner);
    const round = open === null ? null : loaded.round?.state;
    const live = round && isLive(round);
    if (live) {
      const changes = game.void({ venue: loaded.venue.state, round }, REASON, context);
      const refusal = isRefusal(changes) ? changes : applyChanges(unit, loaded, changes, owner);
      if (refusal) throw new Error(`Cannot void ${open}: ${refusal.detail}`);
    } else if (open !== null) {
      loaded.venue.append(game.dropRound());
    }
    const events = game.reseed(loaded.venue.state, context);
    loaded.venue.append(events);
    return { reseeded: events.length > 0, voided: live ? open : null, deadline: deadlineOf(loaded) };
  }
  const { deadline, ...renewal } = await executeAs(runtime, RESTORER, plan);
  // The restore may have lost the venue's wakeup, and a second one does no harm.
  if (deadline !== null) await executeAs(runtime, RESTORER, async (unit) => setWakeup(unit, venueId, null, deadline));
  return renewal;
}
