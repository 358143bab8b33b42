import type { Round } from "./round.ts";
import type { ActorKind, Aggregate, Event } from "./stream.ts";

/** Servers' clocks differ a little. A stored time that is further ahead of ours than this shows that one is wrong. */
export const TOLERANCE_MS = 30_000;

export const isAhead = (at: number, now: number): boolean => at > now + TOLERANCE_MS;

/** A time that has been reached, by somebody's word. If our own clock contradicts that, it is `now` instead. */
export const believable = (at: number, now: number): number => (isAhead(at, now) ? now : at);

/** The clock went back, `from` one time to another. */
export interface Fall {
  from: number;
  at: number;
}

/** How long after a fall the clock may still be behind. Staff have had the alarm for that long. */
export const DOUBT_MS = 7 * 86_400_000;

/** The time as it would be if each recent fall had been the mistake, and not its correction. */
export function latestTime(now: number, falls: readonly Fall[]): number {
  const recent = falls.filter(({ at }) => now < at + DOUBT_MS);
  return Math.max(now, ...recent.map(({ from, at }) => from + Math.max(0, now - at)));
}

/**
 * The one event that any stream can hold. It stands first in a commit of the system's, which alone may be dated before
 * the commit that it follows. `from` is the wrong time that the stream had reached.
 */
export interface Correction {
  type: "clock-corrected";
  from: number;
}

interface Dated {
  at: number;
  actor: ActorKind;
  events: readonly Event[];
}

export function correctionIn({ at, actor, events: [first] }: Dated): Correction | undefined {
  const correction = actor === "system" && first?.type === "clock-corrected" ? (first as Correction) : undefined;
  return correction && Number.isSafeInteger(correction.from) && correction.from > at ? correction : undefined;
}

/** A state as a commit finds it. After a correction, each clock has the time left that it had at the wrong moment. */
export function stateAtStartOf<State>(commit: Dated, aggregate: Aggregate<State, Event>, state: State): State {
  const from = correctionIn(commit)?.from;
  if (from === undefined) return state;
  const move = (deadline: number): number => (deadline > from ? deadline - from + commit.at : deadline);
  if (aggregate.role !== "round") return aggregate.moveDeadlines?.(state, move) ?? state;
  const { deadline } = state as Round;
  return { ...state, deadline: deadline && move(deadline) };
}
