import { account } from "../../domain/account/account.ts";
import type { AnyGame } from "../../domain/game.ts";
import { isRefusal, type Refusal } from "../../domain/refusal.ts";
import type { Runtime } from "../runtime.ts";
import { type Alarm, deleteTask, putTask } from "../store/agenda.ts";
import { StoreUnavailable } from "../store/database.ts";
import { Detour, execute } from "./execute.ts";
import { contextOf, deadlineOf, isOverdue, loadStage, type Stage } from "./stage.ts";
import { type Payer, takeStep } from "./step.ts";
import type { Work } from "./work.ts";

/** Loads the wallet behind a private table or machine, for a command that its player did not send. */
export async function loadOwner(work: Work, { game, venue }: Stage): Promise<Payer | null> {
  const owner = game.owner(venue.state);
  return owner && { account: await work.glance(account, owner.playerId), currency: owner.currency };
}

/** The system's commands have no one to hand a refusal to. */
export function insist<T>(outcome: T | Refusal): T {
  if (!isRefusal(outcome)) return outcome;
  throw outcome.refused === "try-again" ? new StoreUnavailable("Too much contention") : new Error(outcome.detail);
}

/** Takes the decision of one clock that had run out by `at`, as a commit of its own. */
export async function applyClock(runtime: Runtime, game: AnyGame, venueId: string, at: number): Promise<void> {
  const outcome = await execute(runtime, {
    actor: { kind: "system" },
    async plan(work) {
      const stage = await loadStage(work, game, venueId, undefined, at);
      if (!isOverdue(deadlineOf(stage), at)) return null;
      const owner = await loadOwner(work, stage);
      work.notBefore(at);
      const scene = { venue: stage.venue.state, round: stage.open?.state ?? null };
      return takeStep(work, stage, game.onDeadline(scene, contextOf(work, venueId, stage.keys)), owner);
    },
    answer: () => null,
  });
  insist(outcome);
}

/** For a plan to return when it meets an overdue clock. */
export function clockFirst(work: Work, stage: Stage, at: number): Detour | null {
  if (!isOverdue(deadlineOf(stage), at)) return null;
  return new Detour(() => applyClock(work.runtime, stage.game, stage.venue.id, at));
}

/** Applies every clock that has run out at the alarm's venue, then sets the alarm for the next one, if any. */
export async function answerAlarm(runtime: Runtime, game: AnyGame, alarm: Alarm, now: number): Promise<void> {
  const outcome = await execute(runtime, {
    actor: { kind: "system" },
    async plan(work) {
      const stage = await loadStage(work, game, alarm.venueId, undefined, now);
      const detour = clockFirst(work, stage, now);
      const at = deadlineOf(stage);
      if (detour || at === alarm.at) return detour;
      work.also(deleteTask(runtime.db, alarm));
      if (at !== null) work.also(putTask(runtime.db, { kind: "alarm", at, venueId: alarm.venueId }));
      return null;
    },
    answer: () => null,
  });
  insist(outcome);
}
