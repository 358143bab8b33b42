import { WITHHELD_SEED } from "../../../domain/games/holdem-bonus/at-table.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { IdempotencyKey } from "../../core/commands/execute.ts";
import { markedUntil } from "../../core/commands/marks.ts";
import { checkRate, type Rate } from "../../core/commands/rate-limit.ts";
import { readReceipt } from "../../core/commands/receipts.ts";
import type { Runtime } from "../../core/runtime.ts";

/** Leaving and sitting out are not limited, so that no one is trapped. Each changes a table only after one of these. */
const SITTING_DOWN: Rate = { action: "ask for a seat", perMinute: 30 };

/** Whether a player may sit down at any shared table now. A repeat of a request that succeeded is never refused. */
export async function checkSitting(
  runtime: Runtime,
  command: "join" | "sitIn",
  playerId: string,
  key?: IdempotencyKey,
): Promise<Refusal | null> {
  const { db } = runtime;
  const limited = await checkRate(runtime, SITTING_DOWN, playerId, key);
  if (limited || command === "sitIn") return limited;
  const barredUntil = await markedUntil(db, { name: WITHHELD_SEED, playerId });
  const retryAfterSeconds = Math.ceil((barredUntil - runtime.now()) / 1000);
  if (retryAfterSeconds <= 0 || (key && (await readReceipt(db, key.id)))) return null;
  const detail = `A round was cancelled because your seed did not arrive. You can take a seat in ${retryAfterSeconds} s.`;
  return refuse("seed-withheld", detail, { retryAfterSeconds });
}
