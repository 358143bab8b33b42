import pMap from "p-map";
import type { FeedItem, FeedPage } from "../../../domain/feed/items.ts";
import { ENTRY_SKIPPED } from "../../../domain/feed/types.ts";
import { present } from "../../../domain/invariant.ts";
import { TILE_WIDTH } from "../../../domain/log/tiles.ts";
import { isRefusal, type Refusal, refuseField, TRY_AGAIN } from "../../../domain/refusal.ts";
import { logStorageOf, type Runtime } from "../../core/runtime.ts";
import { slicesOf } from "../../store/batch.ts";
import { readLoggedCommits, Unreadable } from "../../store/find-commits.ts";
import {
  ENTRIES_AT_ONCE,
  type Entry,
  type LogHead,
  namedAsLost,
  readEntries,
  readLogHead,
  skippingDamagedCommits,
} from "../log/index.ts";
import { sizesInForce } from "../significant-events/index.ts";
import { cursorAt, isBefore, type Position, positionOf } from "./cursor.ts";
import { itemsOf, playerOfEntry, skippedItem } from "./items.ts";

const COMMITS_AT_ONCE = 16;

export interface Placed {
  item: FeedItem;
  position: Position;
}

export interface Stretch {
  items: Placed[];
  /** Where the next one starts. */
  end: Position;
}

export interface Reading {
  limit: number;
  wants?(placed: Placed): boolean;
  /** The index of the entry before which it stops. */
  until?: number;
  /** Spares it the reading of other players' accounts. Null spares it all accounts. */
  onlyAccountOf?: string | null;
  /** Lets it stop with fewer items before the log's end. */
  isEnough?(items: readonly Placed[]): boolean;
}

async function placedItems(runtime: Runtime, head: LogHead, entries: readonly Entry[]): Promise<Placed[]> {
  const { db } = runtime;
  const [commits, sizesAt] = await Promise.all([readLoggedCommits(db, entries), sizesInForce(runtime)]);
  // What a restore has lost is announced by an item of its own.
  const isAnnounced = commits.some((commit) => commit instanceof Unreadable) ? await namedAsLost(db, head) : null;
  const ofEntry = async (entry: Entry, step: number): Promise<Placed[]> => {
    const { index, timeZone } = entry;
    if (isAnnounced?.(index)) return [];
    const commit = present(commits[step], "the entry's commit");
    const items =
      commit instanceof Unreadable
        ? [commit]
        : await skippingDamagedCommits(runtime, [commit], () =>
            itemsOf(runtime, commit, { timeZone, sizes: sizesAt(commit.at) }),
          );
    return items.map((item, number) => ({
      item: item instanceof Unreadable ? skippedItem(entry, item, runtime.now()) : item,
      position: { index, item: number },
    }));
  };
  return (await pMap(entries, ofEntry, { concurrency: COMMITS_AT_ONCE })).flat();
}

/** The items from a position on, in the log's order. */
export async function readItems(runtime: Runtime, head: LogHead, from: Position, reading: Reading): Promise<Stretch> {
  const { limit, wants = () => true, isEnough, until = head.size, onlyAccountOf } = reading;
  const last = Math.min(until, head.size);
  const items: Placed[] = [];
  // A reader that had got halfway through a commit must still hear that the rest of it is skipped.
  const isNew = ({ item, position }: Placed): boolean => !isBefore(position, from) || item.type === ENTRY_SKIPPED;
  const isTelling = (entry: Entry): boolean =>
    !entry.quiet && (onlyAccountOf === undefined || [null, onlyAccountOf].includes(playerOfEntry(entry)));
  // A stretch of play money has no items, and is crossed in longer strides.
  for (let index = from.index, stride = TILE_WIDTH; index < last; stride = Math.min(2 * stride, 4 * ENTRIES_AT_ONCE)) {
    const entries = await readEntries(logStorageOf(runtime).files, head.size, index, Math.min(index + stride, last));
    const telling = entries.filter(isTelling);
    for (const some of slicesOf(telling, Math.min(100, Math.max(limit, COMMITS_AT_ONCE)))) {
      items.push(...(await placedItems(runtime, head, some)).filter((each) => isNew(each) && wants(each)));
      const next = items[limit];
      if (next) return { items: items.slice(0, limit), end: next.position };
      if (isEnough?.(items)) return { items, end: { index: (some.at(-1)?.index ?? index) + 1, item: 0 } };
    }
    index += entries.length;
    if (isEnough?.(items)) return { items, end: { index, item: 0 } };
  }
  return { items, end: from.index < last ? { index: last, item: 0 } : from };
}

export const NOT_OUR_CURSOR = refuseField("after", "is not a cursor that this feed gave. Leave it out to start again");
/** Well within the gateway's patience. */
const PAGE_BUDGET_MS = 5000;

async function readPage(runtime: Runtime, after: string | undefined, limit: number): Promise<FeedPage | Refusal> {
  const head = await readLogHead(runtime.db);
  const from = positionOf(head, after);
  if (!from) return NOT_OUR_CURSOR;
  if (!head) return { items: [], after: cursorAt(head, from) };
  // Restored tables have yet to catch up with the log's files.
  if (from.index > head.size) return TRY_AGAIN;
  const stopAt = runtime.elapsed() + PAGE_BUDGET_MS;
  const isEnough = (items: readonly Placed[]): boolean => items.length > 0 && runtime.elapsed() > stopAt;
  const { items, end } = await readItems(runtime, head, from, { limit, isEnough });
  return { items: items.map(({ item }) => item), after: cursorAt(head, end) };
}

/** A page is empty only if the log has nothing more. Where no schedule keeps the log up to date, this does first. */
export async function readFeed(
  runtime: Runtime,
  after: string | undefined,
  limit: number,
): Promise<FeedPage | Refusal> {
  const page = await readPage(runtime, after, limit);
  if (isRefusal(page) || page.items.length === limit || !runtime.catchUp) return page;
  await runtime.catchUp().catch((error: Error) => runtime.logger.warn("the log is behind", { error }));
  return readPage(runtime, after, limit);
}
