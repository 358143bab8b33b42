import { isAhead } from "../clock.ts";
import type { Owed } from "../owed.ts";
import { isoTime } from "../round.ts";
import type { PlatformTransaction } from "./events.ts";

/** What a casino's wallet answered, in words that hold for any protocol. */
export interface WalletAnswer {
  verdict:
    | "ok"
    | "no-money"
    | "limit-reached"
    | "session-over"
    | "forbidden"
    | "malformed"
    | "duplicate"
    | "no-such-transaction"
    | "unknown";
  /** The same in the protocol's own words, for staff. */
  said: string;
  /** In minor units, rounded down. */
  balance?: number | undefined;
  /** The casino said yes, but of another user or currency. The verdict is then `unknown`. */
  isForAnotherWallet?: boolean;
}

export const TRANSACTION_STATUSES = [
  "pending",
  "stuck",
  "confirmed",
  "refused",
  "abandoned",
  "not-found",
  "resolved",
] as const;

/** Why a transaction is stuck, where the casino's answer does not say. */
export const CAUSES = [
  "restore",
  "settled-by-hand",
  "after-unconfirmed",
  "also-settled-by-hand",
  "winnings-sent",
] as const;

/** A transaction, and how far it has come. */
export interface Delivery extends Omit<PlatformTransaction, "type"> {
  playerId: string;
  decimals: number;
  /** Of the account's commit that names it. Null for a bet that is being asked for. */
  version: number | null;
  createdAt: number;
  updatedAt: number;
  status: (typeof TRANSACTION_STATUSES)[number];
  attempts: number;
  lastAnswer: string | null;
  /** When it is sent again or, if it is a bet, given up. Null once it is over, and while it waits for a person. */
  nextAt: number | null;
  cause?: (typeof CAUSES)[number] | undefined;
  /** For a bet that the casino refused for a reason that lies with the player. */
  declined?: true | undefined;
  /** For the rollback of a bet that was turned away: the same answer ends it. */
  endsOn?: string | undefined;
  /** For the rollback of a bet that was never played: what it tells the casino in place of `closesRound`. */
  closedRound?: boolean | undefined;
  /** For a rollback whose bet the casino does not know: since when, and how often it has been asked again since giving up. */
  missing?: { since: number; rechecks: number } | undefined;
}

export type Progress = Partial<Delivery>;

const MINUTE_MS = 60_000;
const LONGEST_PAUSE_MS = 5 * MINUTE_MS;
/** A rollback can overtake its bet, which may then be booked late. These bound how late. */
const RECHECK_MS = [10 * MINUTE_MS, 60 * MINUTE_MS, 24 * 60 * MINUTE_MS];

export const isWaiting = ({ status, nextAt }: Delivery): boolean => status === "stuck" || nextAt !== null;
export const isOver = ({ status }: Delivery): boolean => status !== "pending" && status !== "stuck";

/** A wallet that could not find the player, or read the call, may still fill in a balance, such as 0. */
export const balanceIn = (answer: WalletAnswer | null | undefined): number | undefined =>
  answer && ["ok", "no-money", "limit-reached"].includes(answer.verdict) ? answer.balance : undefined;

function owedTypeOf({ kind, undoes, unused }: Delivery): Owed["type"] {
  if (kind === "bet" || unused) return "unplayed-bet";
  if (kind === "win") return "win";
  return undoes === "win" ? "voided-win" : "refund";
}

/** The money that waits on a transaction, if any does. */
export function owedFor(delivery: Delivery): Owed | null {
  const { id: transactionId, platform, playerId, roundId, amount, currency, status, kind, cause } = delivery;
  if (status !== "pending" && status !== "stuck") return null;
  // A pending bet is still being asked for. What was also settled by hand has been paid, perhaps twice.
  if (amount === 0 || (kind === "bet" && status === "pending") || cause === "also-settled-by-hand") return null;
  const [type, since] = [owedTypeOf(delivery), isoTime(delivery.createdAt)];
  return { transactionId, platform, playerId, roundId, type, amount, currency, status, since };
}

/** What a wrong clock has put off is due at once. */
export const isDue = ({ nextAt, updatedAt }: Delivery, now: number): boolean =>
  nextAt !== null && (nextAt <= now || isAhead(updatedAt, now));

export const STUCK = { status: "stuck", nextAt: null } as const;

/** Why a person has to look before a transaction follows one that is over. Once a person has asked, it is sent. */
export function doubtAbout({ refersTo }: Delivery, before: Delivery): Delivery["cause"] {
  // What a person has settled by hand, the casino's wallet may never have heard of.
  if (before.status === "resolved") return before.id === refersTo ? "settled-by-hand" : undefined;
  // To return a stake after a win that was not taken back would give the player both.
  return before.status === "not-found" ? "after-unconfirmed" : undefined;
}

function whileMissing(
  { status, missing, updatedAt, undoes, unused }: Delivery,
  pauseMs: number,
  now: number,
): Progress {
  // What a wrong clock has dated counts for nothing. Its `since` can outlast its `updatedAt`, through an unknown answer.
  const isTrusted = missing && !isAhead(Math.max(updatedAt, missing.since), now);
  const { since, rechecks } = isTrusted ? missing : { since: now, rechecks: 0 };
  if (now < since + MINUTE_MS) {
    return { status: "pending", missing: { since, rechecks }, nextAt: Math.min(now + pauseMs, since + MINUTE_MS) };
  }
  // The casino confirmed this bet and now denies it, so the player would never get the stake back.
  if (undoes === "bet" && !unused) return STUCK;
  const done = status === "not-found" ? rechecks + 1 : 0;
  const wait = RECHECK_MS[done];
  return { status: "not-found", missing: { since, rechecks: done }, nextAt: wait === undefined ? null : now + wait };
}

/** What becomes of a win or a rollback that has been sent once more. */
export function afterSending(delivery: Delivery, { verdict, said }: WalletAnswer, now: number): Progress {
  const sent = { attempts: delivery.attempts + 1, lastAnswer: said };
  const pauseMs = Math.min(1000 * 2 ** delivery.attempts, LONGEST_PAUSE_MS);
  if (verdict === "ok") return { ...sent, status: "confirmed", nextAt: null };
  if (verdict === "unknown") return { ...sent, nextAt: now + pauseMs };
  if (said === delivery.endsOn) return { ...sent, status: "refused", nextAt: null };
  const overtaken = verdict === "no-such-transaction" && delivery.kind === "rollback";
  return { ...sent, ...(overtaken ? whileMissing(delivery, pauseMs, now) : STUCK) };
}

/** What becomes of a bet that will not enter its round. Unless the casino has said that it took nothing, it may have. */
export function fateOfUnusedBet(answer: WalletAnswer | null): { bet: Progress; rollback: Progress | null } {
  const sent = { attempts: answer ? 1 : 0, lastAnswer: answer?.said ?? null, nextAt: null };
  switch (answer?.verdict) {
    case "no-money":
    case "limit-reached":
      return { bet: { ...sent, status: "refused", declined: true }, rollback: null };
    case "duplicate":
      // The id stands for something else there, which a rollback would undo.
      return { bet: { ...sent, ...STUCK }, rollback: null };
    case "session-over":
    case "forbidden":
      return { bet: { ...sent, status: "abandoned", declined: true }, rollback: { endsOn: answer.said } };
    case "malformed":
      return { bet: { ...sent, status: "abandoned" }, rollback: { endsOn: answer.said } };
    default:
      return { bet: { ...sent, status: "abandoned" }, rollback: {} };
  }
}
