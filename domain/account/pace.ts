import { type Refusal, refuse } from "../refusal.ts";
import { isoTime } from "../round.ts";
import type { AccountEvent } from "./events.ts";

/** When a player has played, across all games and wallets. */
export interface Pace {
  /** The last opening bet or deal. */
  lastRoundAt?: number;
  /** Kept only while `minRoundSeconds` is set. */
  lastDeal?: { roundId: string; at: number };
  /** The first bet after the last break. */
  visitFrom?: number;
}

interface Rule {
  at: number;
  minRoundSeconds: number;
}

/** So long without a new round is a break. */
export const BREAK_MS = 30 * 60_000;

export function paceAfter({ lastRoundAt, lastDeal, visitFrom }: Pace, event: AccountEvent, at: number): Pace {
  switch (event.type) {
    case "admitted":
      return { ...((event.first || event.again) && { lastRoundAt: at }), ...(event.afterBreak && { visitFrom: at }) };
    case "dealt-in":
      return { lastRoundAt: at, lastDeal: { roundId: event.roundId, at } };
    case "time-restored":
      return {
        ...(lastRoundAt && { lastRoundAt: Math.min(lastRoundAt, at) }),
        ...(lastDeal && { lastDeal: { ...lastDeal, at: Math.min(lastDeal.at, at) } }),
        ...(visitFrom && { visitFrom: Math.min(visitFrom, at) }),
      };
    default:
      return {};
  }
}

/** Since when the player has played without a break. Null while they are on one. */
export const playingSince = ({ visitFrom, lastRoundAt = 0 }: Pace, at: number): number | null =>
  at < lastRoundAt + BREAK_MS ? (visitFrom ?? null) : null;

function waitUntil(last: number | undefined, { at, minRoundSeconds }: Rule): number | null {
  if (last === undefined || minRoundSeconds === 0) return null;
  const earliest = last + Math.round(minRoundSeconds * 1000);
  return at < earliest ? earliest : null;
}

function tooFast(earliest: number | null, { at, minRoundSeconds }: Rule): Refusal | null {
  if (earliest === null) return null;
  const waitMs = earliest - at;
  return refuse("too-fast", `Rounds start at least ${minRoundSeconds} s apart. Try again in ${waitMs / 1000} s.`, {
    minRoundSeconds,
    nextRoundAt: isoTime(earliest),
    waitMs,
  });
}

/** When the player may next bet on a new round. Null if they may now. */
export const nextRoundAt = ({ lastRoundAt }: Pace, rule: Rule): number | null => waitUntil(lastRoundAt, rule);

export const checkNewBet = (pace: Pace, rule: Rule): Refusal | null => tooFast(nextRoundAt(pace, rule), rule);

/** A clock may deal a round for which the player has already pressed Deal, and that is still one round. */
export const checkDeal = ({ lastDeal }: Pace, roundId: string, rule: Rule): Refusal | null =>
  lastDeal?.roundId === roundId ? null : tooFast(waitUntil(lastDeal?.at, rule), rule);
