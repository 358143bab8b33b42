import { pMapIterable } from "p-map";
import * as z from "zod";
import { account } from "../../../domain/account/account.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import type { AnyRoundView } from "../../../domain/games/built-in.ts";
import type { Viewer } from "../../../domain/games/game.ts";
import type { Games } from "../../../domain/games/games.ts";
import { oneOfGames } from "../../../domain/games/schemas.ts";
import type { Currency } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { MAX_CLOCK_SECONDS } from "../../../domain/round.ts";
import { ROUND_STATUSES } from "../../../domain/round-status.ts";
import { type Found, type Page, pageFields, pageOf } from "../../core/http/lists.ts";
import { type Period, periodFields, periodOf } from "../../core/http/period.ts";
import type { Runtime } from "../../core/runtime.ts";
import { accountCommits, MAX_COMMITS_PER_PAGE } from "../cashier/index.ts";
import { loadRound, type RoundSnapshot } from "../play/index.ts";
import { owedTo, withOwed } from "../wallets/index.ts";

export function viewAnyRound(games: Games, round: RoundSnapshot, viewer: Viewer): AnyRoundView {
  return games.of(round.state.id).view(round.state, round, viewer) as AnyRoundView;
}

export const historyQuery = (games: Games) =>
  z.strictObject({
    ...pageFields,
    ...periodFields,
    game: oneOfGames(games).optional(),
    status: z.enum(ROUND_STATUSES).optional(),
  });

type Search = z.output<ReturnType<typeof historyQuery>> & { playerId: string; currency?: Currency | undefined };

/** A round, and the seat that the player had in it. */
export interface Played {
  round: RoundSnapshot;
  seat: number | null;
}

const MAX_ROUNDS_PER_PAGE = 1000;
const ROUNDS_AT_ONCE = 25;

function roundEntered(commit: Commit, { currency, game }: Search): string | undefined {
  const admitted = eventsOf(account, commit).find((event) => event.type === "admitted");
  const wanted =
    admitted?.first &&
    admitted.currency === (currency ?? admitted.currency) &&
    admitted.game === (game ?? admitted.game);
  return wanted ? admitted.roundId : undefined;
}

async function played(
  runtime: Runtime,
  roundId: string,
  search: Search,
  { from = 0, to = Infinity }: Period,
): Promise<Played | null> {
  const game = runtime.games.of(roundId);
  const round = await loadRound(runtime, game, roundId);
  // A restore can keep a stake and lose its round.
  if (!round) return null;
  const { status, startedAt } = round.state;
  const seat = game.outcome(round.state).seats.find(({ playerId }) => playerId === search.playerId)?.seat ?? null;
  const wentOnWithoutThem = seat === null && status !== "cancelled";
  return wentOnWithoutThem || status !== (search.status ?? status) || startedAt < from || startedAt > to
    ? null
    : { round, seat };
}

/** The account's own stream lists the rounds, so history needs no index and is never behind. */
async function find(
  runtime: Runtime,
  search: Search,
  period: Period,
  start: number | undefined,
): Promise<Found<Played, number>> {
  const found: Found<Played, number> = { items: [], next: null };
  // At a shared table a player's first bet can come a betting clock after the round's start.
  const to = period.to === undefined ? undefined : period.to + (MAX_CLOCK_SECONDS + 60) * 1000;
  async function* entered(): AsyncGenerator<{ roundId: string; version: number }> {
    let [commits, rounds] = [0, 0];
    for await (const commit of accountCommits(
      runtime,
      search.playerId,
      { ...period, to },
      start,
      4 * search.limit + 50,
    )) {
      const roundId = roundEntered(commit, search);
      if (++commits > MAX_COMMITS_PER_PAGE || (roundId && ++rounds > MAX_ROUNDS_PER_PAGE)) {
        found.next = commit.version;
        return;
      }
      if (roundId) yield { roundId, version: commit.version };
    }
  }
  const concurrency = Math.min(ROUNDS_AT_ONCE, search.limit + 1);
  const rounds = pMapIterable(
    entered(),
    async (each) => ({ ...each, round: await played(runtime, each.roundId, search, period) }),
    { concurrency },
  );
  for await (const { round, version } of rounds) {
    if (round && found.items.length === search.limit) return { ...found, next: version };
    if (round) found.items.push(round);
  }
  return found;
}

export async function listRounds<Item extends AnyRoundView>(
  runtime: Runtime,
  search: Search,
  show: (played: Played) => Item,
): Promise<Page<Item> | Refusal> {
  const period = periodOf(search, runtime.config.reportTimeZone);
  if (isRefusal(period)) return period;
  return pageOf<Item, number>(
    runtime,
    ["rounds", search.playerId, search.currency ?? ""],
    search.cursor,
    async (start) => {
      const { items, next } = await find(runtime, search, period, start);
      const owed = await owedTo(runtime.db, search.playerId);
      return { items: items.map((each) => withOwed(show(each), owed)), next };
    },
  );
}
