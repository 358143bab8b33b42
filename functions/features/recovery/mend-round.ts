import { isDeepStrictEqual } from "node:util";
import { account } from "../../../domain/account/account.ts";
import type { MoneyCommand } from "../../../domain/account/commands.ts";
import type { AccountEvent, Booked } from "../../../domain/account/events.ts";
import { CUT_MENDED } from "../../../domain/audit/mend.ts";
import { bookedPosition, isOfRound, NO_POSITION, type Position } from "../../../domain/audit/position.ts";
import { traceRound } from "../../../domain/audit/trace.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import { eventsOf } from "../../../domain/commit.ts";
import type { Games, RegisteredGame } from "../../../domain/games/games.ts";
import { present } from "../../../domain/invariant.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { isLive, type Round } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Repairs } from "../../core/checks/repairs.ts";
import { askAccount } from "../../core/commands/accounts.ts";
import { executeAs, RESTORER } from "../../core/commands/execute.ts";
import { note } from "../../core/commands/notes.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { unseal } from "../../core/keys/sealing.ts";
import type { Runtime } from "../../core/runtime.ts";
import { roundCommits } from "../../core/stored-round.ts";
import { readCommits } from "../../store/streams.ts";
import { type FreeSeat, freeSeatIn, mendFreeRound } from "./mend-free-round.ts";

const REASON = "A restore from a backup kept only a part of one of this round's transactions.";

/**
 * Seats are paid by several commits of the round in one transaction, so a version can be lost before one that is not.
 * Each such gap gets the payment of a seat that is still owed one.
 */
async function fillGaps(runtime: Runtime, game: RegisteredGame, roundId: string): Promise<void> {
  const commits = await roundCommits(runtime.db, game, roundId);
  const gap = commits.findIndex(({ version }, index) => version !== index + 1);
  if (gap === -1) return;
  const [before, all] = [traceRound(game, commits.slice(0, gap)).round, traceRound(game, commits).round];
  const [due] = before && all && !isLive(before) ? game.dues(all) : [];
  if (!before || !due) throw new Error(`Round ${roundId} lacks version ${gap + 1}, which no restore explains`);
  const { version, hash, at } = present(commits[gap - 1], "the commit before the gap");
  await executeAs(runtime, RESTORER, async (unit) => {
    const stillMissing = (await roundCommits(runtime.db, game, roundId))[gap]?.version !== gap + 1;
    if (stillMissing)
      unit.start(game.round, roundId, { state: before, version, hash, at }).append(game.payDue(before, due.seat));
    return null;
  });
  return fillGaps(runtime, game, roundId);
}

/** An account's events for a round, oldest first. They lie between its first bet in the round and its head. */
async function eventsFor(
  unit: UnitOfWork,
  repairs: readonly Repairs[],
  playerId: string,
  roundId: string,
  startedAt = 0,
): Promise<AccountEvent[]> {
  const { version: to } = (await unit.load(account, playerId)).head;
  const found: AccountEvent[] = [];
  for await (const commit of readCommits(unit.runtime.db, streamName(account, playerId), {
    to,
    newestFirst: true,
    pageSize: 50,
  })) {
    if (commit.at < startedAt) break;
    const events = eventsOf(account, commit);
    const isOwn = (event: AccountEvent): boolean =>
      event.type === "booked" ? isOfRound(event, roundId) : "roundId" in event && event.roundId === roundId;
    found.unshift(...events.filter(isOwn));
    for (const each of repairs) each.beforeMendingRound?.(unit, { playerId, roundId }, events);
    if (events.some((event) => event.type === "admitted" && event.roundId === roundId && event.first)) break;
  }
  return found;
}

/** What each seat has staked and been paid, if the round is settled and every account has put up its whole stake. */
function settlement(game: RegisteredGame, round: Round | null, ledgers: Map<string, Booked[]>): Map<string, Position> {
  const settled = new Map<string, Position>();
  for (const { playerId, staked, paid } of round?.status === "settled" ? game.outcome(round).seats : []) {
    const player = present(playerId, "the seat's player");
    const [booked, after] = [bookedPosition(ledgers.get(player) ?? []), { inPlay: 0, staked, paid: paid ?? 0 }];
    if (![after, { ...NO_POSITION, inPlay: staked }].some((each) => isDeepStrictEqual(booked, each))) return new Map();
    settled.set(player, after);
  }
  return settled;
}

/** What takes an account from its entries to the settlement or, without one, back to where it stood before the round. */
function compensation(
  games: Games,
  roundId: string,
  entries: Booked[],
  settled: Position | undefined,
  settledAt: number | null,
): MoneyCommand[] {
  const { inPlay, staked, paid } = bookedPosition(entries);
  const pocket = entries.find(({ entry }) => entry === "stake")?.from === "meter" ? "meter" : "balance";
  const terms = { roundId, game: games.of(roundId).id, pocket, settledAt } as const;
  if (settled) return inPlay > 0 ? [{ ...terms, type: "settle", staked: settled.staked, paid: settled.paid }] : [];
  if (inPlay > 0) return [{ ...terms, type: "void", staked: inPlay, paid: null }];
  return staked > 0 ? [{ ...terms, type: "void", staked, paid }] : [];
}

/** Moves what is left on a wallet's meter to its balance, as its machine may have lost the clock that would. */
export function emptyMeters(unit: UnitOfWork, playerId: string): void {
  for (const [currency, wallet] of Object.entries(unit.guard(account, playerId).state.wallets))
    if (wallet?.meter) askAccount(unit, { playerId, currency }, { type: "coinsOut" });
}

async function plan(
  unit: UnitOfWork,
  repairs: readonly Repairs[],
  roundId: string,
  players: Set<string>,
): Promise<{ voided: boolean } | Refusal> {
  const game = unit.runtime.games.of(roundId);
  const [round, keys] = await Promise.all([
    unit.load(game.round, roundId),
    unit.runtime.sealingKeys(),
    unit.read(houseAggregate, HOUSE_ID),
  ]);
  const found = round.state;
  const ledgers = new Map<string, Booked[]>();
  let free: FreeSeat | undefined;
  for (const playerId of players) {
    const events = await eventsFor(unit, repairs, playerId, roundId, found?.startedAt);
    const seat = freeSeatIn(playerId, events);
    if (seat) free = seat;
    else
      ledgers.set(
        playerId,
        events.filter((event) => event.type === "booked"),
      );
  }

  const settled = found?.freeRound === undefined ? settlement(game, found, ledgers) : new Map<string, Position>();
  const stands = free ? free.end?.type !== "free-round-voided" : settled.size > 0;
  const voided = found !== null && (isLive(found) || (found.status === "settled" && !stands));
  if (voided) {
    const event = { type: "round-voided", serverSeed: found.serverSeed ?? unseal(keys, found.seed) };
    round.append([{ ...event, private: { reason: REASON } }]);
  }
  for (const { seat } of round.state ? game.dues(round.state) : [])
    round.append(game.payDue(present(round.state, "the round"), seat));

  for (const [playerId, entries] of ledgers) {
    for (const command of compensation(
      unit.runtime.games,
      roundId,
      entries,
      settled.get(playerId),
      found?.endedAt ?? null,
    )) {
      const refusal = askAccount(unit, { playerId, currency: present(entries[0], "an entry").currency }, command);
      if (refusal) return refusal;
      emptyMeters(unit, playerId);
    }
  }
  const refusal = free && (await mendFreeRound(unit, game, free, round.state));
  if (refusal) return refusal;
  if (free) emptyMeters(unit, free.playerId);
  await note(unit, { what: CUT_MENDED, game: game.id, reference: roundId, private: { reason: REASON } });
  return { voided };
}

/**
 * Ends a round that a restore has cut, and brings its players' accounts to agree with it, in one transaction. A settled
 * round stands if all its stakes were booked. Any other is void. `bettors` are those whose accounts name the round.
 */
export async function mendRound(
  runtime: Runtime,
  repairs: readonly Repairs[],
  roundId: string,
  bettors: Iterable<string>,
): Promise<{ voided: boolean }> {
  const game = runtime.games.of(roundId);
  await fillGaps(runtime, game, roundId);
  const { turns } = traceRound(game, await roundCommits(runtime.db, game, roundId));
  const known = turns.flatMap(({ transfers }) => transfers.flatMap(({ playerId }) => playerId ?? []));
  return executeAs(runtime, RESTORER, (unit) => plan(unit, repairs, roundId, new Set([...known, ...bettors])));
}
