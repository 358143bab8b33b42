import type { SignificantEvent } from "../../../domain/books/significant.ts";
import { PLAY_MONEY } from "../../../domain/money.ts";
import { type Database, partition } from "../../store/database.ts";
import { timeKey } from "../../store/tables.ts";
import type { Span } from "../../store/time-index.ts";
import { putRecord, type Write } from "../../store/transaction.ts";
import { likelyPlatformOf } from "./platform.ts";

export type ListedEvent = SignificantEvent & { id: string };

/** Each event is kept in every list that can be asked for, so that a page reads little more than it shows. */
export type EventList = { playerId: string } | { platform: string } | { type: string } | "real-money" | "play-money";

function partitionOf(list: EventList): string {
  if (typeof list === "string") return `significant#${list}`;
  if ("platform" in list) return `significant#platform#${list.platform}`;
  return "playerId" in list ? `significant#player#${list.playerId}` : `significant#type#${list.type}`;
}

/** `order` sorts the events of one millisecond. Writing an event again changes nothing. */
export function putListedEvent(db: Database, event: ListedEvent, order: string): Write[] {
  const { playerId, type, currency } = event;
  const lists: EventList[] = [currency === PLAY_MONEY ? "play-money" : "real-money", { type }];
  if (playerId !== null) lists.push({ playerId });
  const platform = likelyPlatformOf(event);
  if (platform !== undefined) lists.push({ platform });
  const sk = `${timeKey(Date.parse(event.at))}#${order}`;
  return lists.map((list) => putRecord(db, { pk: partitionOf(list), sk, event: JSON.stringify(event) }));
}

/** Newest first, from the one at the place `start` if that is given. */
export async function* readListedEvents(
  db: Database,
  list: EventList,
  { from, to }: Span,
  start: string | undefined,
  pageSize: number,
): AsyncGenerator<{ place: string; event: ListedEvent }> {
  const [first, last] = [timeKey(Math.max(0, from)), `${timeKey(Math.max(0, to))}$`];
  const range = { from: first, to: start !== undefined && start < last ? start : last, newestFirst: true, pageSize };
  if (range.from > range.to) return;
  for await (const { sk, event } of partition<{ sk: string; event: string }>(db, partitionOf(list), range))
    yield { place: sk, event: JSON.parse(event) };
}
