// Most endpoints have nothing to get at any one moment. They are found together, so that each costs no request of its own.

import type { FeedItem } from "../../../../domain/feed/items.ts";
import { ENTRY_SKIPPED } from "../../../../domain/feed/types.ts";
import { mayBeInScope } from "../../../core/http/scope.ts";
import type { DueLanes } from "../../../core/job.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { writeAll } from "../../../store/batch.ts";
import { type LogHead, readLogHead } from "../../log/index.ts";
import { cursorAt, isBefore } from "../cursor.ts";
import { type Placed, readItems } from "../read.ts";
import { nextTurnIn } from "./deliver.ts";
import { type Endpoint, endpointNames, endpointOf } from "./endpoints.ts";
import { putWebhook, readWebhooks, type Webhook } from "./records.ts";
import { positionIn } from "./turn.ts";

/** No lane begins while the feed is read for all. */
const SHARED_READ_MS = 1000;

/** A yes may be wrong, and then costs the endpoint a turn that sends nothing. */
function mayWant({ types, platform }: Endpoint, { type, data: { playerId } }: FeedItem): boolean {
  if (type === ENTRY_SKIPPED) return true;
  const mayBeOwn = !platform || (typeof playerId === "string" && mayBeInScope([platform], playerId));
  return mayBeOwn && (types?.includes(type) ?? true);
}

const hasOneCursor = ({ failure, held, passed }: Webhook): boolean => !failure && held.length + passed.length === 0;

/** The quiet endpoints move together, so the cursor that most share is theirs. */
function commonest(webhooks: readonly Webhook[]): Webhook | undefined {
  const sharing = ({ after }: Webhook): number => webhooks.filter((each) => each.after === after).length;
  return webhooks.toSorted((a, b) => sharing(b) - sharing(a))[0];
}

/** Reads the new items once, and moves past them every endpoint that wants none. Returns those that it moved. */
async function moveQuiet(runtime: Runtime, head: LogHead, behind: readonly Webhook[]): Promise<Webhook[]> {
  const healthy = behind.filter(hasOneCursor);
  const leader = commonest(healthy);
  if (!leader) return [];
  const from = positionIn(head, leader);
  let quiet = healthy.filter((webhook) => !isBefore(positionIn(head, webhook), from));
  if (quiet.length < 2) return [];

  const endpoints = new Map(quiet.map(({ name }) => [name, endpointOf(runtime, name)]));
  function keepQuiet({ item }: Placed): false {
    quiet = quiet.filter(({ name }) => {
      const endpoint = endpoints.get(name);
      return endpoint && !mayWant(endpoint, item);
    });
    return false;
  }
  const stopAt = runtime.elapsed() + SHARED_READ_MS;
  const isEnough = (): boolean => quiet.length === 0 || runtime.elapsed() > stopAt;
  const { end } = await readItems(runtime, head, from, { scope: null, limit: 100, wants: keepQuiet, isEnough });

  const after = cursorAt(head, end);
  const moved = quiet.filter((webhook) => isBefore(positionIn(head, webhook), end));
  await writeAll(
    runtime.db,
    moved.map((webhook) => putWebhook(runtime.db, { ...webhook, after }, webhook)),
  );
  return end.index < head.size ? [] : moved;
}

/** The endpoints that may have something to be sent now, or that have no readable record. */
export async function endpointsWithWork(runtime: Runtime): Promise<DueLanes> {
  const names = endpointNames(runtime);
  if (names.length === 0) return { names, againInMs: null };
  const [head, webhooks] = await Promise.all([readLogHead(runtime.db), readWebhooks(runtime.db, names)]);
  const unknown = names.filter((name) => !webhooks.some((each) => each.name === name));
  if (!head) return { names: unknown, againInMs: null };
  const waits = webhooks.map((each) => nextTurnIn(runtime, head, each) ?? Infinity);
  const behind = webhooks.filter((_, place) => waits[place] === 0);
  const moved = await moveQuiet(runtime, head, behind).catch((error: Error): Webhook[] => {
    runtime.logger.warn("each webhook reads the feed for itself", { error });
    return [];
  });
  const due = behind.filter((each) => !moved.includes(each)).map(({ name }) => name);
  const soonest = Math.min(...waits.filter((wait) => wait > 0));
  return { names: [...unknown, ...due], againInMs: soonest === Infinity ? null : soonest };
}
