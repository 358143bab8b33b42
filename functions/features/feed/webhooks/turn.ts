// An endpoint has one cursor for everybody, and one more for each player whose item it has rejected. The common cursor
// passes over a held player's items, and that player's own cursor catches up with it once the item is taken.

import pMap from "p-map";
import { isAhead } from "../../../../domain/clock.ts";
import type { FeedItem } from "../../../../domain/feed/items.ts";
import { ENTRY_SKIPPED } from "../../../../domain/feed/types.ts";
import type { Scope } from "../../../core/http/scope.ts";
import type { Runtime } from "../../../core/runtime.ts";
import type { LogHead } from "../../log/index.ts";
import { cursorAt, isBefore, type Position, positionOf, START } from "../cursor.ts";
import { type Placed, readItems } from "../read.ts";
import { type Endpoint, keysOf } from "./endpoints.ts";
import { post, type Rejected } from "./post.ts";
import type { Hold, Webhook } from "./records.ts";
import { failureAfter, urlHashOf, waitOf } from "./retries.ts";

const PAGE_SIZE = 500;
const PLAYERS_AT_ONCE = 16;
/** Even with the longest ids, this many held players fit into the endpoint's one record. */
const MAX_HELD = 400;

export const positionIn = (head: LogHead, { after }: { after: string }): Position => positionOf(head, after) ?? START;

const playerOf = ({ data }: FeedItem): string | null => (typeof data.playerId === "string" ? data.playerId : null);

/** One page's work for an endpoint. It changes `webhook`, a copy, and leaves the storing of it to the caller. */
interface Turn {
  runtime: Runtime;
  head: LogHead;
  endpoint: Endpoint;
  scope: Scope;
  webhook: Webhook;
  /** Reading has half the time, and sending the rest. Otherwise a backlog that is slow to read would never shrink. */
  halfMs: number;
  stopAt: number;
  /** The endpoint has failed as a whole, so nothing more is sent. */
  halted: boolean;
}

function isWanted({ endpoint: { types }, webhook }: Turn, { type, timestamp }: FeedItem): boolean {
  // A skipped entry may have had items of any type.
  return type === ENTRY_SKIPPED || (Date.parse(timestamp) >= webhook.since && (types?.includes(type) ?? true));
}

async function send(turn: Turn, item: FeedItem): Promise<Rejected | null> {
  const { runtime, endpoint, webhook } = turn;
  const keys = await keysOf(runtime, webhook);
  const rejected = await post(runtime.fetch, {
    url: endpoint.url,
    id: item.id,
    body: JSON.stringify(item),
    keys,
    now: runtime.now(),
  });
  if (!rejected) {
    if (!turn.halted) webhook.failure = null;
    return null;
  }
  webhook.lastError = { at: runtime.now(), itemId: item.id, message: rejected.message };
  runtime.logger.warn("a webhook was not taken", { webhook: webhook.name, lastError: webhook.lastError });
  if (rejected.kind === "gone") webhook.goneUrl = urlHashOf(endpoint);
  return rejected;
}

/** Makes the whole endpoint wait. Calls that were under way together count as one attempt. */
function halt(turn: Turn, rejected: Rejected): void {
  const { runtime, webhook } = turn;
  if (!turn.halted || rejected.waitMs > waitOf(webhook.failure, runtime.now())) {
    webhook.failure = failureAfter(runtime, webhook.failure, rejected);
  }
  turn.halted = true;
}

/** Moves the common cursor. The first item goes alone, so that an endpoint that is down gets one call an attempt. */
async function sendNew(turn: Turn): Promise<void> {
  const { runtime, head, webhook, halfMs } = turn;
  const began = runtime.elapsed();
  const passed = new Set(webhook.passed);
  const held = new Set(webhook.held.map(({ playerId }) => playerId));
  const { items, end } = await readItems(runtime, head, positionIn(head, webhook), {
    scope: turn.scope,
    limit: webhook.failure ? 1 + passed.size : PAGE_SIZE,
    wants: ({ item }) => isWanted(turn, item) && (passed.has(item.id) || !held.has(playerOf(item))),
    isEnough: () => runtime.elapsed() > began + halfMs,
  });
  const isDue = ({ item }: Placed): boolean => !passed.has(item.id) && !held.has(playerOf(item));
  const stopAt = Math.max(turn.stopAt, runtime.elapsed() + halfMs);

  async function offer({ item, position }: Placed): Promise<void> {
    const rejected = await send(turn, item);
    if (!rejected) return void passed.add(item.id);
    // This one item may have caused what looks like an outage. So hold its player, and try another player's item next.
    const holds = rejected.kind !== "gone" && held.size < MAX_HELD;
    if (!holds || rejected.kind !== "item") halt(turn, rejected);
    if (!holds) return;
    if (!turn.halted) webhook.failure = null;
    const failure = failureAfter(runtime, null, rejected);
    webhook.held.push({ playerId: playerOf(item), after: cursorAt(head, position), failure });
    held.add(playerOf(item));
  }
  async function offerInOrder(own: readonly Placed[]): Promise<void> {
    for (const each of own) if (isDue(each) && !turn.halted && runtime.elapsed() <= stopAt) await offer(each);
  }
  const [first, ...rest] = items.filter(isDue);
  if (first) await offer(first);
  const byPlayer = new Map<string | null, Placed[]>();
  for (const each of rest) byPlayer.set(playerOf(each.item), [...(byPlayer.get(playerOf(each.item)) ?? []), each]);
  await pMap(byPlayer.values(), offerInOrder, { concurrency: PLAYERS_AT_ONCE });

  const waiting = items.find(isDue);
  for (const { item } of waiting ? items.slice(0, items.indexOf(waiting)) : items) passed.delete(item.id);
  webhook.passed = [...passed];
  webhook.after = cursorAt(head, waiting?.position ?? end);
}

/** Moves a held player's cursor. Returns null once it has reached the common one. */
async function sendHeld(turn: Turn, hold: Hold): Promise<Hold | null> {
  const { runtime, head, webhook, halfMs } = turn;
  const [began, from, common] = [runtime.elapsed(), positionIn(head, hold), positionIn(head, webhook)];
  const until = Math.min(Math.max(from.index, common.index) + 1, head.size);
  const heldId = hold.failure?.itemId ?? hold.skipped;
  const { items, end } = await readItems(runtime, head, from, {
    scope: turn.scope,
    limit: PAGE_SIZE,
    until,
    onlyAccountOf: hold.playerId,
    wants: ({ item, position }) =>
      playerOf(item) === hold.playerId && isWanted(turn, item) && (item.id === heldId || isBefore(position, common)),
    isEnough: (read) => (hold.failure !== null && read.length > 0) || runtime.elapsed() > began + halfMs,
  });
  const stopAt = runtime.elapsed() + halfMs;
  const holdAt = (position: Position): Hold => ({
    playerId: hold.playerId,
    after: cursorAt(head, position),
    failure: null,
  });

  for (const [step, { item, position }] of items.entries()) {
    if (step > 0 && (turn.halted || runtime.elapsed() > stopAt)) return holdAt(position);
    const rejected = item.id === hold.skipped ? null : await send(turn, item);
    if (rejected) {
      // A retry that fails again says nothing new of the endpoint, unless the endpoint itself asks for a rest.
      if (rejected.kind === "gone" || (rejected.kind === "outage" && rejected.waitMs > 0)) halt(turn, rejected);
      return {
        ...holdAt(position),
        failure: failureAfter(runtime, item.id === heldId ? hold.failure : null, rejected),
      };
    }
    if (!isBefore(position, common)) webhook.passed.push(item.id);
  }
  return end.index < until ? holdAt(end) : null;
}

/** Sends a page of new items, and then the held players' items that are due. Returns the endpoint's new record. */
export async function takeTurn(
  runtime: Runtime,
  head: LogHead,
  endpoint: Endpoint,
  stored: Webhook,
  stopAt: number,
): Promise<Webhook> {
  const webhook = { ...structuredClone(stored), goneUrl: null };
  // An endpoint that was added under a wrong clock would otherwise get nothing until that time comes.
  if (isAhead(webhook.since, runtime.now())) webhook.since = 0;
  const scope = endpoint.platform === undefined ? null : [endpoint.platform];
  const turn: Turn = {
    runtime,
    head,
    endpoint,
    scope,
    webhook,
    halfMs: (stopAt - runtime.elapsed()) / 2,
    stopAt,
    halted: false,
  };
  await sendNew(turn);

  const due = webhook.held
    .filter(({ failure }) => waitOf(failure, runtime.now()) === 0)
    .sort((a, b) => (a.failure?.retryAt ?? 0) - (b.failure?.retryAt ?? 0))
    .slice(0, turn.halted ? 0 : PLAYERS_AT_ONCE);
  const moved = await Promise.all(due.map((hold) => sendHeld(turn, hold)));
  webhook.held = webhook.held.flatMap((hold) => (due.includes(hold) ? (moved[due.indexOf(hold)] ?? []) : hold));
  if (!turn.halted && webhook.held.length === 0) webhook.failure = null;
  return webhook;
}
