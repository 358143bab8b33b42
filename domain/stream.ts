import type * as z from "zod";

export const ACTOR_KINDS = ["player", "system", "staff"] as const;
export type ActorKind = (typeof ACTOR_KINDS)[number];

export interface Actor {
  kind: ActorKind;
  /** A staff member's subject. A player is known from the stream or the seat. */
  id?: string;
}

export interface Event {
  type: string;
  /** What evidence for someone else must leave out. It enters the hash only as a salted digest. */
  private?: object | undefined;
}

/** What an event takes from the commit that holds it. */
export interface Stamp {
  /** Milliseconds since 1970, like every time in the domain. */
  at: number;
  by: ActorKind;
}

/** One kind of stream: which events it holds, and what they add up to. */
export interface Aggregate<State, E extends Event> {
  /** The start of its streams' names, as in `account#p1`. */
  readonly kind: string;
  readonly event: z.ZodType<E>;
  readonly initialState: State;
  evolve(state: State, event: E, stamp: Stamp): State;
  /**
   * Long-lived streams store their folded state with each commit, under this version. Raise it whenever an event,
   * `evolve` or the state's shape changes. A copy of any other version is folded again, which is also how an older
   * release meets a newer event and stops. Without it a stream is replayed in full.
   */
  readonly stateVersion?: number;
}

// biome-ignore lint/suspicious/noExplicitAny: a list of aggregates has no one state or event type
export type AnyAggregate = Aggregate<any, any>;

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
