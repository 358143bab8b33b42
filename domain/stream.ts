import type { EventSchema } from "./event-schema.ts";

export const ACTOR_KINDS = ["player", "system", "staff"] as const;
export type ActorKind = (typeof ACTOR_KINDS)[number];

export interface Actor {
  kind: ActorKind;
  /** A staff member's subject. A player is known from the stream or the seat. */
  id?: string;
}

/** The id of the actor that mends a restored backup. */
export const RESTORER_ID = "after-restore";

export interface Event {
  type: string;
  /** What evidence for someone else must leave out. It enters the hash only as a salted digest. */
  private?: object | undefined;
}

export const withoutPrivate = ({ private: _hidden, ...shown }: Event): Event => shown;

/** What an event takes from the commit that holds it. */
export interface Stamp {
  /** Milliseconds since 1970, like every time in the domain. */
  at: number;
  by: ActorKind;
  /** Which member of staff, where the commit's private part is at hand. */
  byId?: string | undefined;
}

/** One kind of stream: which events it holds, and what they add up to. */
export interface Aggregate<State, E extends Event> {
  /** The start of its streams' names, as in `account#p1`. */
  readonly kind: string;
  /** For a game's two kinds of stream. commit-rules.ts says what follows from it. */
  readonly role?: "venue" | "round";
  /** Which of a venue's events are significant events, and so reach the exports. */
  isSignificant?(event: E): boolean;
  /** Moves the times at which a venue's clocks run out, when the time of its last commit turns out to be wrong. */
  moveDeadlines?(state: State, move: (deadline: number) => number): State;
  readonly event: EventSchema<E>;
  readonly initialState: State;
  evolve(state: State, event: E, stamp: Stamp): State;
  /**
   * Long-lived streams store their folded state with each commit, under this version. Raise it whenever an event,
   * `evolve` or the state's shape changes. A copy of a later version is folded again, which is how an older release
   * meets a newer event and stops. Without a version, a stream is replayed in full.
   */
  readonly stateVersion?: number;
  /** By version, what turns a stored state into the next version's. Where one is missing, the stream is folded again. */
  readonly upgrades?: Readonly<Record<number, (state: never) => unknown>>;
}

export type AnyAggregate = Aggregate<unknown, Event>;

export interface CachedState {
  version: number;
  state: unknown;
}

/** A stored state in today's shape, or undefined if there is no way there. */
export function upgraded<State>(
  aggregate: Aggregate<State, Event>,
  { version, state }: CachedState,
): State | undefined {
  if (version === aggregate.stateVersion) return state as State;
  const upgrade = aggregate.upgrades?.[version];
  return upgrade && upgraded(aggregate, { version: version + 1, state: upgrade(state as never) });
}

export function streamName(aggregate: { kind: string }, id: string): string {
  return `${aggregate.kind}#${id}`;
}

export function splitStreamName(stream: string): { kind: string; id: string } {
  const mark = stream.indexOf("#");
  return { kind: stream.slice(0, mark), id: stream.slice(mark + 1) };
}

export function fold<State, E extends Event>(
  aggregate: Aggregate<State, E>,
  state: State,
  events: readonly E[],
  stamp: Stamp,
): State {
  return events.reduce((sofar, event) => aggregate.evolve(sofar, event, stamp), state);
}
