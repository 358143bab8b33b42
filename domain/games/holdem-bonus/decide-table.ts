import { toSeedFields } from "../../fairness/seed.ts";
import type { WalletId } from "../../money.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { isLive, NO_SUCH_ROUND } from "../../round.ts";
import type { VenueAndRound } from "../game.ts";
import { checkCommitment, commitSeed } from "../venue.ts";
import { atTable, type TableChanges } from "./at-table.ts";
import type { SentSeed } from "./client-seeds.ts";
import type { Dealing } from "./dealer.ts";
import {
  awaitSeat,
  checkBetting,
  decideRound,
  excuse,
  NO_BET,
  placeBet,
  type SeatCommand,
  type Wager,
} from "./decide-round.ts";
import { after, type HoldemRound, opened, seatOf } from "./round.ts";
import type { RoundEventOf } from "./round-events.ts";
import { currentHoldemRules } from "./rules.ts";
import { checkCurrency, join, TABLE_CLOSED, type TableContext, tableFor } from "./seating.ts";
import { lastBetOf, type Sitter, sitterOf, type Table, type TableEvent } from "./table.ts";

interface Seeded extends SentSeed {
  commitment?: string | undefined;
}

type BetCommand =
  | (Seeded & { type: "placeAnte"; ante: number; bonus?: number | undefined })
  | (Seeded & { type: "doubleBet" | "sameBet" })
  | (Seeded & { type: "rebet"; withBonus?: boolean | undefined });

export type HoldemCommand =
  { type: "join"; seat?: number | undefined } | { type: "sitOut" | "sitIn" } | BetCommand | SeatCommand;

const NOTHING: TableChanges = { venue: [], round: [] };

export function dealingOf(round: HoldemRound, context: TableContext): Dealing {
  let serverSeed = round.serverSeed;
  return { at: context.at, by: context.by, serverSeed: () => (serverSeed ??= context.unseal(round.seed)) };
}

function inRound(
  table: Table,
  round: HoldemRound,
  playerId: string,
  command: SeatCommand,
  context: TableContext,
): TableChanges | Refusal {
  const moves = decideRound(round, seatOf(round, playerId), command, dealingOf(round, context));
  return isRefusal(moves) ? moves : atTable(table, round, moves, context);
}

function amountsOf(
  table: Table,
  round: HoldemRound | null,
  playerId: string,
  command: BetCommand,
): Pick<Wager, "ante" | "bonus"> | Refusal {
  if (command.type === "placeAnte") return { ante: command.ante, bonus: command.bonus ?? 0 };
  if (command.type === "doubleBet") {
    const bets = round && seatOf(round, playerId)?.bets;
    return bets ? { ante: 2 * bets.ante, bonus: bets.bonus } : NO_BET;
  }
  const last = lastBetOf(table, playerId);
  if (!last) return refuse("no-previous-bet", "You have not been dealt a round at this table yet. Place an ante.");
  return { ante: last.ante, bonus: command.type === "rebet" && !command.withBonus ? 0 : last.bonus };
}

/** Moves the table's waiting seed into a new round. */
function opening(table: Table, context: TableContext): RoundEventOf<"round-opened"> {
  const { antePaysFrom, abandonSeconds } = context.house;
  const awaited = table.sitters.filter(({ out }) => !out).map(({ seat }) => seat);
  return {
    type: "round-opened",
    roundId: context.newRoundId(table.next?.commitment),
    currency: table.currency,
    rulesVersion: currentHoldemRules(table.clocks ? "multiplayer" : "heads-up", antePaysFrom).version,
    limits: table.limits,
    clocks: table.clocks ?? { abandonSeconds },
    ...(table.clocks?.waitSeconds && { awaited: awaited.sort((a, b) => a - b) }),
    ...toSeedFields(table.next ?? context.newSeed()),
  };
}

function betInto(
  table: Table,
  round: HoldemRound,
  wager: Wager & Sitter,
  deals: boolean,
  context: TableContext,
): TableChanges | Refusal {
  const placed = placeBet(round, wager);
  if (isRefusal(placed)) return placed;
  const back: TableEvent[] = wager.out ? [{ type: "sitting-out-set", seat: wager.seat, out: false }] : [];
  if (!deals) return { venue: back, round: placed };
  const dealt = inRound(table, after(round, placed, context), wager.playerId, { type: "deal" }, context);
  return isRefusal(dealt) ? dealt : { venue: [...back, ...dealt.venue], round: [...placed, ...dealt.round] };
}

function bet(
  table: Table,
  round: HoldemRound | null,
  sitter: Sitter,
  command: BetCommand,
  context: TableContext,
): TableChanges | Refusal {
  const amounts = amountsOf(table, round, sitter.playerId, command);
  const closed = round && checkBetting(round, seatOf(round, sitter.playerId));
  if (closed) return closed;
  if (isRefusal(amounts)) return amounts;
  const changed = checkCommitment(command.commitment, round?.seed ?? table.next);
  if (changed) return changed;
  const wager = { ...sitter, ...amounts, clientSeed: command.clientSeed, seedHash: command.seedHash };
  const deals = command.type === "rebet";
  if (round) return betInto(table, round, wager, deals, context);

  const event = opening(table, context);
  const changes = betInto(table, opened(event, context), wager, deals, context);
  if (isRefusal(changes)) return changes;
  return {
    opens: event.roundId,
    venue: [{ type: "round-started", roundId: event.roundId }, commitSeed(context), ...changes.venue],
    round: [event, ...changes.round],
  };
}

function leave(table: Table, round: HoldemRound | null, sitter: Sitter, context: TableContext): TableChanges | Refusal {
  const freed: TableEvent = { type: "seat-freed", seat: sitter.seat };
  if (!round) return { venue: [freed], round: [] };
  const changes = seatOf(round, sitter.playerId)
    ? inRound(table, round, sitter.playerId, { type: "leave" }, context)
    : atTable(table, round, excuse(round, sitter.seat, dealingOf(round, context)), context);
  if (isRefusal(changes) || changes.venue.some(({ type }) => type === "seat-freed")) return changes;
  return { ...changes, venue: [...changes.venue, freed] };
}

function sitOut(table: Table, round: HoldemRound | null, { seat, out }: Sitter, context: TableContext): TableChanges {
  const changes = round ? atTable(table, round, excuse(round, seat, dealingOf(round, context)), context) : NOTHING;
  return out ? changes : { ...changes, venue: [{ type: "sitting-out-set", seat, out: true }, ...changes.venue] };
}

function sitIn(round: HoldemRound | null, { seat, out }: Sitter): TableChanges {
  if (!out) return NOTHING;
  return { venue: [{ type: "sitting-out-set", seat, out: false }], round: round ? awaitSeat(round, seat) : [] };
}

function decideAt(
  table: Table,
  round: HoldemRound | null,
  playerId: string,
  command: HoldemCommand,
  context: TableContext,
): TableChanges | Refusal {
  if (command.type === "join") {
    const taken = join(table, playerId, command.seat, context);
    return isRefusal(taken) ? taken : { venue: [taken], round: round ? awaitSeat(round, taken.seat) : [] };
  }
  const sitter = sitterOf(table, playerId);
  const unseated = refuse("not-seated", "You have no seat at this table. Join it first.");
  switch (command.type) {
    case "placeAnte":
    case "doubleBet":
    case "sameBet":
    case "rebet":
      if (table.closed && !(round && sitter)) return TABLE_CLOSED;
      return sitter ? bet(table, round, sitter, command, context) : unseated;
    case "removeBet":
      if (!sitter) return unseated;
      return round ? inRound(table, round, playerId, { type: "removeBet", sitsOut: sitter.out }, context) : NO_BET;
    case "leave":
      return sitter ? leave(table, round, sitter, context) : unseated;
    case "sitOut":
      return sitter ? sitOut(table, round, sitter, context) : unseated;
    case "sitIn":
      return sitter ? sitIn(round, sitter) : unseated;
    default:
      if (!round || !(sitter || round.bettors.includes(playerId))) return NO_SUCH_ROUND;
      return sitter || !isLive(round) ? inRound(table, round, playerId, command, context) : unseated;
  }
}

/** A table that does not exist yet can only be the wallet's own. */
export function decideTable(
  { venue, round }: VenueAndRound<Table | null, HoldemRound>,
  wallet: WalletId,
  command: HoldemCommand,
  context: TableContext,
): TableChanges | Refusal {
  const { table, events } = tableFor(venue, wallet, context.house);
  const foreign = checkCurrency(table, wallet);
  if (foreign) return foreign;
  if (!table.clocks && ["join", "leave", "sitOut", "sitIn"].includes(command.type)) return NOTHING;
  const changes = decideAt(table, round, wallet.playerId, command, context);
  return isRefusal(changes) ? changes : { ...changes, venue: [...events, ...changes.venue] };
}
