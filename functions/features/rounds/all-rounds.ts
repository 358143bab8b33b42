import { pMapIterable } from "p-map";
import * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import { roundViewOf } from "../../../domain/games/schemas.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { isLive, isOurId, venueIdOf } from "../../../domain/round.ts";
import { ROUND_STATUSES } from "../../../domain/round-status.ts";
import { shortName } from "../../core/config/addresses.ts";
import { type Found, type Page, pageOf } from "../../core/http/lists.ts";
import { recentSpan } from "../../core/http/period.ts";
import type { Scope } from "../../core/http/scope.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import { playersInScope, scopeAsked } from "../casinos/index.ts";
import { loadRound, type RoundSnapshot } from "../play/index.ts";
import { owedToAll, withOwed } from "../wallets/index.ts";
import { historyQuery, viewAnyRound } from "./history.ts";
import {
  casinoRounds,
  endedRounds,
  openRounds,
  type Position,
  type Step,
  tableRounds,
  voidedRounds,
  type Where,
} from "./sources.ts";

export const allRoundsQuery = (games: Games) =>
  historyQuery(games).extend({
    status: z
      .enum([...ROUND_STATUSES, "open"])
      .optional()
      .meta({ description: "`open` is `betting` or `playing`" }),
    tableId: z.string().trim().min(1).max(128).optional(),
    currency: currencySchema.optional(),
    platform: shortName.optional(),
  });
export type RoundSearch = z.output<ReturnType<typeof allRoundsQuery>>;

const seated = z.object({ seat: z.int(), playerId: z.string().nullable(), staked: z.int(), paid: z.int().nullable() });
export const listedRound = (games: Games) =>
  roundViewOf(games).and(z.object({ venueId: z.string(), players: z.array(seated) }));
export type ListedRound = z.infer<ReturnType<typeof listedRound>>;

/** After so many reads a request answers with what it has, and a cursor. */
const MAX_READS_PER_PAGE = 1000;
const ROUNDS_AT_ONCE = 25;

/** A game may give all its private tables one name, such as `heads-up`. That is no id of ours. */
const isVenueId = (id: string): boolean => isOurId(id) && !id.includes("-");

async function* stepsOf(runtime: Runtime, { status, tableId }: RoundSearch, where: Where): AsyncGenerator<Step> {
  if (status === "voided") return yield* voidedRounds(runtime, where);
  const wantsOpen = status === "open" || (status !== undefined && isLive({ status }));
  if (tableId !== undefined && isVenueId(tableId)) {
    for await (const step of tableRounds(runtime, tableId, where)) {
      yield step;
      if (wantsOpen && step.roundId) return;
    }
    return;
  }
  if (wantsOpen || status === undefined) yield* openRounds(runtime, where);
  if (!wantsOpen) yield* where.scope ? casinoRounds(runtime, where.scope, where) : endedRounds(runtime, where);
}

function listed(games: Games, round: RoundSnapshot): ListedRound {
  const { seats } = games.of(round.state.id).outcome(round.state);
  const players = seats.map(({ seat, playerId, staked, paid }) => ({ seat, playerId, staked, paid }));
  return { ...viewAnyRound(games, round, "staff"), venueId: venueIdOf(round.state.id), players };
}

const playerIdsOf = ({ players }: ListedRound): string[] => players.flatMap(({ playerId }) => playerId ?? []);

/** Other casinos' seats stay, without their names. */
async function anonymized({ db }: Runtime, round: ListedRound, scope: Scope): Promise<ListedRound> {
  const own = await playersInScope(db, scope, playerIdsOf(round));
  const players = round.players.map((each) => ({ ...each, playerId: own.find((id) => id === each.playerId) ?? null }));
  return { ...round, players };
}

async function matches({ db }: Runtime, round: ListedRound, search: RoundSearch, scope: Scope): Promise<boolean> {
  const { status = round.status, game = round.game, currency = round.currency, tableId = round.venueId } = search;
  if (status === "open" ? !isLive(round) : status !== round.status) return false;
  if (game !== round.game || currency !== round.currency) return false;
  if (tableId !== round.venueId && !("tableId" in round && tableId === round.tableId)) return false;
  return scope === null || (await playersInScope(db, scope, playerIdsOf(round))).length > 0;
}

async function find(runtime: Runtime, search: RoundSearch, where: Where): Promise<Found<ListedRound, Position>> {
  const found: Found<ListedRound, Position> = { items: [], next: null };
  async function* affordable(): AsyncGenerator<Step> {
    let reads = 0;
    for await (const step of stepsOf(runtime, search, where)) {
      if (reads >= MAX_READS_PER_PAGE) {
        found.next = step.position;
        return;
      }
      reads += step.cost;
      if (step.round ?? step.roundId) yield step;
    }
  }
  const look = async ({ position, roundId = "", round: known, belongs }: Step) => {
    const round = known ?? (await loadRound(runtime, runtime.games.of(roundId), roundId));
    const item = round && belongs?.(round.state) !== false ? listed(runtime.games, round) : null;
    return { position, item: item && (await matches(runtime, item, search, where.scope)) ? item : null };
  };
  const concurrency = Math.min(ROUNDS_AT_ONCE, search.limit + 1);
  for await (const { position, item } of pMapIterable(affordable(), look, { concurrency })) {
    if (item && found.items.length === search.limit) return { ...found, next: position };
    // A round that ends while it is listed is found both open and ended.
    if (item && !found.items.some(({ id }) => id === item.id)) found.items.push(item);
  }
  return found;
}

/** The rounds of all players: the open ones, and then the others by their end, newest first. */
export async function listAllRounds(
  runtime: Runtime,
  search: RoundSearch,
  readerScope: Scope,
): Promise<Page<ListedRound> | Refusal> {
  const span = recentSpan(runtime, search);
  if (isRefusal(span)) return span;
  const asked = await scopeAsked(runtime, readerScope, search.platform);
  if (isRefusal(asked)) return asked;
  const { scope } = asked;
  const { game, limit, status = "", tableId = "" } = search;
  if (status === "voided" || scope) await catchUp(runtime);
  const list = ["all-rounds", status, tableId, ...(scope ?? [])];
  return pageOf<ListedRound, Position>(runtime, list, search.cursor, async (start) => {
    const { items: found, next } = await find(runtime, search, { span, game, scope, limit, start });
    const items = await Promise.all(found.map((round) => anonymized(runtime, round, readerScope)));
    const owed = await owedToAll(
      runtime.db,
      items.flatMap(({ players }) => players),
    );
    return { items: items.map((round) => withOwed(round, owed)), next };
  });
}
