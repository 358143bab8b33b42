import { UpdateCommand } from "@aws-sdk/lib-dynamodb";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { type Database, storeFailure } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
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
export function spend(db: Database, { action, playerId, most, until }: Allowance, requestId: string): Promise<boolean> {
  const id = hashedKey(requestId).slice(0, 12);
  const command = new UpdateCommand({
    TableName: db.tables.state,
    Key: { pk: `rate#${hashedKey(action, playerId)}`, sk: String(until) },
    UpdateExpression: "ADD #spent :ids SET #expires = :expires",
    ConditionExpression: "attribute_not_exists(#spent) OR size(#spent) < :most OR contains(#spent, :id)",
    ExpressionAttributeNames: { "#spent": "spent", "#expires": "expires" },
    ExpressionAttributeValues: { ":ids": new Set([id]), ":id": id, ":most": most, ":expires": Math.ceil(until / 1000) },
  });
  return db.client.send(command).then(
    () => true,
    (error: Error) => (error.name === "ConditionalCheckFailedException" ? false : storeFailure(error)),
  );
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
