import { account } from "../../../domain/account/account.ts";
import { believable } from "../../../domain/clock.ts";
import type { PlayableGame } from "../../../domain/games/game.ts";
import type { Runtime } from "../runtime.ts";
import { deleteTask, putTask, type Wakeup } from "./agenda.ts";
import { applyChanges } from "./apply.ts";
import { executeAs, Prerequisite, SYSTEM } from "./execute.ts";
import { markedUntil, putNewMark } from "./marks.ts";
import { readTooSoon } from "./pace.ts";
import type { UnitOfWork } from "./unit-of-work.ts";
import { contextOf, deadlineOf, isOverdue, type LoadedVenue, loadVenue, readOwner } from "./venue.ts";

const DAY_MS = 86_400_000;

/** Whether the clock spares a player whose wallet has left a bet unanswered. If so, that is their one time in a day. */
async function spares(unit: UnitOfWork, { game, venue, open }: LoadedVenue): Promise<boolean> {
  const candidate = open && game.mayBeSpared?.({ venue: venue.state, round: open.state });
  if (!candidate) return false;
  const { db } = unit.runtime;
  const { playerId, since } = candidate;
  const { state } = await unit.read(account, playerId);
  if (!(await unit.funding.get(playerId)?.leftUnanswered?.(state, open.id, since))) return false;
  const mark = { name: "spared", playerId, until: unit.now() + DAY_MS };
  if ((await markedUntil(db, mark)) > unit.now()) return false;
  unit.also(putNewMark(db, mark, unit.now()));
  return true;
}

/** Takes the decision of one clock that had run out by `at`, as a commit of its own. */
export function applyClock(runtime: Runtime, game: PlayableGame, venueId: string, at: number): Promise<null> {
  return executeAs<null>(runtime, SYSTEM, async (unit) => {
    const loaded = await loadVenue(unit, game, venueId, undefined, at);
    if (!isOverdue(deadlineOf(loaded), believable(at, runtime.now()))) return null;
    const owner = await readOwner(unit, loaded);
    const tooSoon = await readTooSoon(unit, loaded);
    const unanswered = await spares(unit, loaded);
    unit.notBefore(believable(at, runtime.now()));
    const state = { venue: loaded.venue.state, round: loaded.open?.state ?? null };
    return applyChanges(
      unit,
      loaded,
      game.onDeadline(state, contextOf(unit, venueId, loaded.keys, owner), tooSoon, unanswered),
      owner,
    );
  });
}

/** For a plan to return when it meets an overdue clock. */
export function clockFirst(unit: UnitOfWork, loaded: LoadedVenue, at: number): Prerequisite | null {
  if (!isOverdue(deadlineOf(loaded), believable(at, unit.runtime.now()))) return null;
  return new Prerequisite(() => applyClock(unit.runtime, loaded.game, loaded.venue.id, at));
}

/** Applies every clock that has run out at a venue, then sets a wakeup for the next one, if any. */
export function answerWakeup(runtime: Runtime, game: PlayableGame, wakeup: Wakeup, now: number): Promise<null> {
  return executeAs<null>(runtime, SYSTEM, async (unit) => {
    const loaded = await loadVenue(unit, game, wakeup.venueId, undefined, now);
    const prerequisite = clockFirst(unit, loaded, now);
    const at = deadlineOf(loaded);
    if (prerequisite) return prerequisite;
    if (at !== wakeup.at) unit.also(deleteTask(runtime.db, wakeup));
    if (at !== null) unit.also(putTask(runtime.db, { ...wakeup, at, setAt: unit.now() }));
    return null;
  });
}
