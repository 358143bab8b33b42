import * as z from "zod";
import { dayOf } from "../../../domain/calendar.ts";
import { currencySchema, PLAY_MONEY } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { ACTOR_KINDS } from "../../../domain/stream.ts";
import { booksAreUpgrading } from "../../core/books-zone.ts";
import { type Page, pageOf } from "../../core/http/lists.ts";
import { recentSpan } from "../../core/http/period.ts";
import type { Scope } from "../../core/http/scope.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import type { Database } from "../../store/database.ts";
import { scopeAsked } from "../casinos/index.ts";
import { eventInScope } from "./platform.ts";
import { type EventList, type ListedEvent, readListedEvents } from "./records.ts";

const text = z.string().nullable();

export const significantEventView = z
  .object({
    id: z.string(),
    at: z.iso.datetime(),
    day: z.iso.date(),
    type: z.string(),
    actor: z.enum(ACTOR_KINDS),
    actorId: text,
    playerId: text,
    currency: currencySchema.nullable(),
    game: text,
    roundId: text,
    amount: z.int().nullable(),
    reference: text,
    reason: text,
    before: z.unknown(),
    after: z.unknown(),
  })
  .meta({ id: "SignificantEvent" });
export type SignificantEventView = z.infer<typeof significantEventView>;

type Filters = "cursor" | "from" | "to" | "type" | "actorId" | "playerId" | "roundId" | "currency" | "platform";
type Search = { limit: number } & { [Name in Filters]?: string | undefined };

/** After so many events a request answers with what it has, and a cursor. */
const MAX_EVENTS_PER_PAGE = 2000;

async function listFor(db: Database, scope: Scope, { playerId, type, currency }: Search): Promise<EventList> {
  if (playerId !== undefined) return { playerId };
  const [platform, ...others] = scope ?? [];
  if (platform !== undefined && others.length === 0 && !(await booksAreUpgrading(db))) return { platform };
  if (type !== undefined) return { type };
  return currency === PLAY_MONEY ? "play-money" : "real-money";
}

/** An event without a currency, such as an exclusion, concerns them all. */
function matches(event: ListedEvent, { type = event.type, actorId, roundId, currency, playerId }: Search): boolean {
  if (actorId !== undefined && (event.actor !== "staff" || actorId !== event.actorId)) return false;
  if (type !== event.type || (roundId !== undefined && roundId !== event.roundId)) return false;
  if (event.currency === null) return currency !== PLAY_MONEY;
  return currency === undefined ? event.currency !== PLAY_MONEY || playerId !== undefined : event.currency === currency;
}

export async function listSignificant(
  runtime: Runtime,
  callerScope: Scope,
  search: Search,
): Promise<Page<SignificantEventView> | Refusal> {
  const { db, config } = runtime;
  const span = recentSpan(runtime, search);
  if (isRefusal(span)) return span;
  const asked = await scopeAsked(runtime, callerScope, search.platform);
  if (isRefusal(asked)) return asked;
  const { scope } = asked;
  await catchUp(runtime);
  const list = await listFor(db, scope, search);
  return pageOf<SignificantEventView, string>(
    runtime,
    ["significant", JSON.stringify(list)],
    search.cursor,
    async (start) => {
      const items: SignificantEventView[] = [];
      let seen = 0;
      for await (const { place, event } of readListedEvents(db, list, span, start, search.limit + 25)) {
        if (++seen > MAX_EVENTS_PER_PAGE) return { items, next: place };
        if (!matches(event, search) || !(await eventInScope(db, scope, event))) continue;
        if (items.length === search.limit) return { items, next: place };
        items.push({ ...event, day: dayOf(Date.parse(event.at), config.reportTimeZone) });
      }
      return { items, next: null };
    },
  );
}
