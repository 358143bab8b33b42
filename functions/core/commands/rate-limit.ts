import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Database } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { addToSet } from "../../store/transaction.ts";
import type { Runtime } from "../runtime.ts";
import type { IdempotencyKey } from "./execute.ts";
import { readReceipt } from "./receipts.ts";

/** What one player may do of one thing until a time. */
export interface Allowance {
  action: string;
  playerId: string;
  most: number;
  until: number;
}

/** Counts a request, or returns false if the allowance is used up. One that was counted before is let through again. */
async function spend(db: Database, { action, playerId, most, until }: Allowance, requestId: string): Promise<boolean> {
  const key = { pk: `rate#${hashedKey(action, playerId)}`, sk: String(until) };
  const member = hashedKey(requestId).slice(0, 12);
  return (await addToSet(db, key, { attribute: "spent", member, most, expires: Math.ceil(until / 1000) })) !== null;
}

const MINUTE_MS = 60_000;

export interface Rate {
  /** As in "You can … 30 times a minute". */
  action: string;
  perMinute: number;
}

/**
 * Counts a player's request within the clock's minute, on an item that is that player's alone. A repeat under the same
 * key is never refused.
 */
export async function checkRate(
  runtime: Runtime,
  { action, perMinute }: Rate,
  playerId: string,
  idempotencyKey?: IdempotencyKey,
): Promise<Refusal | null> {
  const { db } = runtime;
  const now = runtime.now();
  const until = now - (now % MINUTE_MS) + MINUTE_MS;
  const requestId = idempotencyKey?.id ?? runtime.randomBytes(12).toString("hex");
  if (await spend(db, { action, playerId, most: perMinute, until }, requestId)) return null;
  if (idempotencyKey && (await readReceipt(db, idempotencyKey.id))) return null;
  const retryAfterSeconds = Math.ceil((until - now) / 1000);
  const detail = `You can ${action} ${perMinute} times a minute. Try again in ${retryAfterSeconds} s.`;
  return refuse("rate-limited", detail, { retryAfterSeconds });
}
