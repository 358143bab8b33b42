import { type Currency, PLAY_MONEY } from "../../money.ts";
import { type Refusal, refuse } from "../../refusal.ts";
import { isoTimeOrNull } from "../../round.ts";
import type { Excluded, Exclusion, Suspension } from "./events.ts";

const DAY_MS = 86_400_000;

type Scope = Excluded["from"];
/** What exclusion needs to know of an account. */
export interface Excludable {
  exclusions?: Partial<Record<Scope, Exclusion>>;
  /** By the operator, until reinstated. It has nothing to do with an exclusion. */
  suspended?: boolean;
}

export interface ExcludePlayer {
  type: "exclude";
  /** Null is for good. */
  days: number | null;
  reason: string;
  /** When the days begin, if that is not now: the clock may be behind. */
  countFrom?: number;
}

export const scopeOf = (currency: Currency): Scope => (currency === PLAY_MONEY ? "play-money" : "real-money");

const endOf = ({ until }: Exclusion): number => until ?? Number.POSITIVE_INFINITY;

export function exclusionAt(state: Excludable, scope: Scope, at: number): Exclusion | null {
  const exclusion = state.exclusions?.[scope];
  return exclusion && at < endOf(exclusion) ? exclusion : null;
}

/**
 * Always covers real money. Asked for from a play-money wallet it covers that too, or the player would be told
 * "excluded" and play on. An exclusion that already lasts as long is left as it is.
 */
export function exclude(
  state: Excludable,
  currency: Currency,
  { days, reason, countFrom }: ExcludePlayer,
  at: number,
): Excluded[] {
  const after = { until: days === null ? null : (countFrom ?? at) + days * DAY_MS };
  return [...new Set<Scope>(["real-money", scopeOf(currency)])].flatMap((from): Excluded[] => {
    const before = exclusionAt(state, from, at);
    return before && endOf(before) >= endOf(after)
      ? []
      : [{ type: "excluded", from, before, after, private: { reason } }];
  });
}

export interface Suspend {
  type: "suspend" | "reinstate";
  reason: string;
}

export function suspend({ suspended = false }: Excludable, { type, reason }: Suspend): Suspension[] {
  return suspended === (type === "suspend")
    ? []
    : [{ type: suspended ? "reinstated" : "suspended", private: { reason } }];
}

const SUSPENDED = refuse(
  "suspended",
  "The operator has suspended this player, who can neither deposit nor place a new or higher bet. Open rounds can be finished, and money withdrawn.",
);

export function checkExclusion(state: Excludable, currency: Currency, at: number): Refusal | null {
  const exclusion = exclusionAt(state, scopeOf(currency), at);
  if (!exclusion) return state.suspended ? SUSPENDED : null;
  const until = isoTimeOrNull(exclusion.until);
  return refuse(
    "excluded",
    `The player is excluded ${until ? `until ${until}` : "for good"}, and can neither deposit nor place a new or higher bet. Open rounds can be finished, and money withdrawn.`,
    { until },
  );
}
