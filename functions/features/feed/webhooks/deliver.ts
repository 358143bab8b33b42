// A worker sends a player's next item only when the one before has been taken. That holds for any number of workers, so
// they need no lease: a second one can only cause repeats.
import { isDeepStrictEqual } from "node:util";
import { raiseAlarm } from "../../../core/alarms.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { transact } from "../../../store/transaction.ts";
import { type LogHead, readLogHead } from "../../log/index.ts";
import { endpointNames, endpointOf, openWebhook } from "./endpoints.ts";
import { putWebhook, readWebhook, readWebhooks, type Webhook } from "./records.ts";
import { failuresOf, isDisabled, waitOf } from "./retries.ts";
import { positionIn, takeTurn } from "./turn.ts";

const ALARM_AFTER_MS = 300_000;

const progressOf = ({ salt: _salt, formerSalts: _former, tag: _tag, ...progress }: Webhook): Partial<Webhook> =>
  progress;

/** Stores a turn's progress, unless staff or another worker have moved the endpoint meanwhile. */
async function save(runtime: Runtime, began: Webhook, next: Webhook): Promise<Webhook> {
  const { db } = runtime;
  const isUnmoved = (read: Webhook): boolean => isDeepStrictEqual(progressOf(read), progressOf(began));
  for (let read: Webhook | undefined = began; read && isUnmoved(read); read = await readWebhook(db, began.name)) {
    if (await transact(db, [putWebhook(db, { ...read, ...progressOf(next) }, read)])) break;
  }
  return openWebhook(runtime, began.name);
}

/** How long until there is something to send, or null if nothing waits. */
export function nextTurnIn(runtime: Runtime, head: LogHead, webhook: Webhook): number | null {
  const now = runtime.now();
  // Restored tables may have yet to catch up with a cursor.
  const waits = [{ after: webhook.after, failure: null }, ...webhook.held]
    .filter((cursor) => positionIn(head, cursor).index < head.size)
    .map(({ failure }) => waitOf(failure, now));
  if (waits.length === 0 || isDisabled(runtime, webhook)) return null;
  return Math.max(waitOf(webhook.failure, now), Math.min(...waits));
}

/** Sends an endpoint what it is due. Answers how long until its next retry, or null if there is none to make. */
export async function deliver(runtime: Runtime, name: string, budgetMs = Infinity): Promise<number | null> {
  const stopAt = runtime.elapsed() + budgetMs;
  let webhook = await openWebhook(runtime, name);
  const head = await readLogHead(runtime.db);
  if (!head) return null;
  while (nextTurnIn(runtime, head, webhook) === 0) {
    const endpoint = endpointOf(runtime, name);
    if (!endpoint) return null;
    webhook = await save(runtime, webhook, await takeTurn(runtime, head, endpoint, webhook, stopAt));
    if (runtime.elapsed() > stopAt) break;
  }
  return nextTurnIn(runtime, head, webhook);
}

/** Rings for each endpoint that has been failing for too long. */
export async function watchWebhooks(runtime: Runtime): Promise<void> {
  for (const webhook of await readWebhooks(runtime.db, endpointNames(runtime))) {
    const [{ name }, [failure]] = [webhook, failuresOf(webhook)];
    if (failure && runtime.now() - failure.since > ALARM_AFTER_MS) {
      raiseAlarm(runtime, "WebhookFailing", { webhook: name, itemId: failure.itemId, lastError: failure.message });
    }
  }
}
