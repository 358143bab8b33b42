import { account, entriesOf, fundsAfter, fundsBefore } from "../../../domain/account/account.ts";
import type { Booked } from "../../../domain/account/events.ts";
import { type Turn, traceRound } from "../../../domain/audit/trace.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import { invariant, present } from "../../../domain/invariant.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { isoTime, isoTimeOrNull, venueIdOf } from "../../../domain/round.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Row } from "../../core/formats.ts";
import type { Store } from "../../core/runtime.ts";
import { collect, type Database } from "../../store/database.ts";
import { readCommit, readCommits } from "../../store/streams.ts";
import { platformOf } from "../casinos/index.ts";
import { fromAccounts, type Sheet } from "./sheet.ts";

type PlayRow = Row & { currency: string; status: string; staked: number; paid?: number | null };

/** The round that a player enters with this commit of their account, if any. */
export function roundEntered(commit: Commit): string | undefined {
  return eventsOf(account, commit).flatMap((event) =>
    event.type === "admitted" && event.first ? event.roundId : [],
  )[0];
}

async function turnsOf(db: Database, game: RegisteredGame, roundId: string): Promise<Turn[]> {
  const { turns, broken } = traceRound(game, await collect(readCommits(db, streamName(game.round, roundId))));
  invariant(broken === null, `${broken}`);
  return turns;
}

/** The seat's choices, and for each time that it asked for advice, the choice that it was told is best. */
function choicesOf(
  game: RegisteredGame,
  turns: readonly Turn[],
  playerId: string,
): Record<"choices" | "advice", object[]> {
  const [choices, advice]: [object[], object[]] = [[], []];
  for (const { before, after } of turns) {
    const seats = [before, after].flatMap((round) => (round ? game.outcome(round).seats : []));
    const own = seats.find((each) => each.playerId === playerId)?.seat;
    for (const { seat = own, at, ...decision } of after.decisions.slice(before?.decisions.length)) {
      if (own === undefined || seat !== own) continue;
      const advised = decision.action === "advice" && before && game.advise(before, playerId);
      if (!advised) choices.push({ at: isoTime(at), ...decision });
      else if (!isRefusal(advised)) advice.push({ at: isoTime(at), ...advised[0] });
    }
  }
  return { choices, advice };
}

/** The last entry of the account's commit that ended the player's part in the round. A later void is not that. */
async function closingEntry(db: Database, turns: readonly Turn[], playerId: string): Promise<Booked | undefined> {
  const own = turns.filter(({ transfers }) => transfers.some((each) => each.playerId === playerId));
  const has = (turn: Turn | undefined, ...types: string[]): boolean =>
    turn?.transfers.some((each) => each.playerId === playerId && types.includes(each.command.type)) ?? false;
  const ending =
    own.find((turn) => has(turn, "settle", "void")) ?? (has(own.at(-1), "refund") ? own.at(-1) : undefined);
  const stream = streamName(account, playerId);
  const version = ending?.commit.private?.links?.[stream];
  const commit = version === undefined ? undefined : await readCommit(db, stream, version);
  return commit && entriesOf(commit).at(-1);
}

/** A casino that keeps the money knows the funds, and we do not. */
function fundsOf(opening: Booked, closing: Booked | undefined): Row {
  if (opening.platform) return {};
  const [before, after] = [fundsBefore(opening), closing && fundsAfter(closing)];
  return {
    balanceBefore: before.balance,
    meterBefore: before.meter,
    balanceAfter: after?.balance,
    meterAfter: after?.meter,
  };
}

/** What the round tells of a player's part in it. Null if a restore has kept the stake and lost that. */
function partIn(game: RegisteredGame, turns: readonly Turn[], playerId: string) {
  const head = turns.at(-1);
  const last = turns.flatMap(({ transfers }) => transfers).findLast((each) => each.playerId === playerId);
  if (!head || !last) return null;
  const [round, { seat, command }] = [head.after, last];
  const { seats, shared } = game.outcome(round);
  const own = seats.find((each) => each.playerId === playerId);
  const view = game.view(round, head.commit, "staff");
  const { cards } = game.seatsOf(view).find((each) => each.seat === seat) ?? {};
  return {
    rulesVersion: round.rulesVersion,
    shared,
    seat,
    status: own ? round.status : "cancelled",
    staked: own?.staked ?? (command.type === "refund" ? command.amount : 0),
    // Someone else may have the seat of a player who took their bet back.
    ...(own && { paid: own.paid, result: own.result, category: own.category, cards, ...game.recordOf?.(view, seat) }),
    ...choicesOf(game, turns, playerId),
    startedAt: isoTime(round.startedAt),
    endedAt: isoTimeOrNull(round.endedAt),
  };
}

async function rowsOf({ db, games }: Store, commit: Commit, timeZone: string): Promise<PlayRow[]> {
  const roundId = roundEntered(commit);
  if (roundId === undefined) return [];
  const [game, playerId] = [games.of(roundId), splitStreamName(commit.stream).id];
  const turns = await turnsOf(db, game, roundId);
  const admitted = eventsOf(account, commit).find((event) => event.type === "admitted");
  const { currency, most, freeRound } = present(admitted, "the bet");
  const stake = freeRound === undefined ? present(entriesOf(commit).at(-1), "the stake") : undefined;
  const row = {
    roundId,
    at: isoTime(commit.at),
    day: dayOf(commit.at, timeZone),
    game: game.id,
    venueId: venueIdOf(roundId),
    playerId,
    platform: stake ? stake.platform : await platformOf(db, playerId),
    currency,
    freeRound,
    ...(partIn(game, turns, playerId) ?? { status: "voided", staked: stake?.amount ?? most }),
    ...(stake && fundsOf(stake, await closingEntry(db, turns, playerId))),
  };
  return [row];
}

export const gamePlaySheet: Sheet<PlayRow> = {
  columns: [
    ...["roundId", "at", "day", "game", "rulesVersion", "venueId", "shared", "seat"],
    ...["playerId", "platform", "currency"],
    ...["status", "coinValue", "coins", "bets", "staked", "paid", "result", "category", "dealt", "held", "cards"],
    ...["board", "dealerCards", "choices", "advice", "balanceBefore", "meterBefore", "balanceAfter", "meterAfter"],
    ...["startedAt", "endedAt", "freeRound"],
  ],
  chunks: ({ db, games }, job) => fromAccounts(db, job, (commit) => rowsOf({ db, games }, commit, job.timeZone)),
  totalsOf({ currency, status, staked, paid, freeRound }) {
    if (freeRound) return status === "settled" ? { [`${currency}/freePaid`]: paid ?? 0 } : {};
    return status === "settled"
      ? { [`${currency}/staked`]: staked, [`${currency}/paid`]: paid ?? 0 }
      : { [`${currency}/${status === "voided" || status === "cancelled" ? status : "open"}Stakes`]: staked };
  },
};
