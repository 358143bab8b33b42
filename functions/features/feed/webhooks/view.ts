import * as z from "zod";
import { present } from "../../../../domain/invariant.ts";
import { isoTime, isoTimeOrNull } from "../../../../domain/round.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { findAt } from "../../../store/find-commits.ts";
import { readEntries, readLogHead } from "../../log/index.ts";
import { isBefore, START } from "../cursor.ts";
import { endpointOf } from "./endpoints.ts";
import type { Webhook } from "./records.ts";
import { failuresOf, isDisabled } from "./retries.ts";
import { positionIn } from "./turn.ts";

const heldView = z.object({
  playerId: z.string().nullable().meta({ description: "Null for the items that are about no player" }),
  itemId: z.string(),
  message: z.string(),
  since: z.iso.datetime(),
  attempts: z.int(),
  nextAttemptAt: z.iso.datetime().nullable(),
});

export const webhookView = z
  .object({
    name: z.string(),
    platform: z.string().nullable().meta({ description: "Set if it gets only the items of this platform's players" }),
    url: z.string().meta({
      description: "Without its query, and with its path only for a cashier, since either may hold a credential",
    }),
    types: z.array(z.string()).nullable(),
    after: z.string().meta({ description: "The feed's cursor before the first item that it has not taken" }),
    lag: z.int().meta({ description: "The log's entries that it has yet to get past" }),
    lagSeconds: z.number().meta({ description: "The age of the oldest of them" }),
    disabled: z.boolean().meta({ description: "It has answered 410, and gets nothing until it is resumed" }),
    held: z.array(heldView).meta({ description: "The rejected items. Each holds up its player's later ones" }),
    failingSince: z.iso.datetime().nullable(),
    attempts: z.int(),
    nextAttemptAt: z.iso.datetime().nullable(),
    lastError: z.object({ at: z.iso.datetime(), itemId: z.string(), message: z.string() }).nullable(),
  })
  .meta({ id: "Webhook" });
export type WebhookView = z.infer<typeof webhookView>;

export async function viewWebhook(runtime: Runtime, webhook: Webhook, showPath: boolean): Promise<WebhookView> {
  const { name, lastError } = webhook;
  const { url, types = null, platform = null } = present(endpointOf(runtime, name), "the endpoint");
  const { origin, pathname } = new URL(url);
  const head = await readLogHead(runtime.db);
  const { after, position } = [webhook, ...webhook.held]
    .map((cursor) => ({ after: cursor.after, position: head ? positionIn(head, cursor) : START }))
    .reduce((first, each) => (isBefore(each.position, first.position) ? each : first));
  const [index, size] = [position.index, head?.size ?? 0];
  const [disabled, failures] = [isDisabled(runtime, webhook), failuresOf(webhook)];
  const attemptAt = (retryAt: number): string | null =>
    disabled ? null : isoTime(Math.max(retryAt, webhook.failure?.retryAt ?? 0));
  const [oldest] = await findAt(runtime.db, await readEntries(logStorageOf(runtime).files, size, index, index + 1));
  return {
    name,
    platform,
    url: showPath ? origin + pathname : origin,
    types,
    after,
    lag: Math.max(0, size - index),
    lagSeconds: oldest ? Math.max(0, runtime.now() - oldest.at) / 1000 : 0,
    disabled,
    held: webhook.held.flatMap(({ playerId, failure }) => {
      if (!failure) return [];
      const { itemId, message, since, attempts, retryAt } = failure;
      return { playerId, itemId, message, since: isoTime(since), attempts, nextAttemptAt: attemptAt(retryAt) };
    }),
    failingSince: isoTimeOrNull(failures[0]?.since ?? null),
    attempts: Math.max(0, ...failures.map(({ attempts }) => attempts)),
    nextAttemptAt: failures.length > 0 ? attemptAt(Math.min(...failures.map(({ retryAt }) => retryAt))) : null,
    lastError: lastError && { ...lastError, at: isoTime(lastError.at) },
  };
}
