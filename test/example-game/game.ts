import type { MoneyCommand } from "../../domain/account/commands.ts";
import type { Game, Outcome, SeatMoney } from "../../domain/games/game.ts";
import { commitSeed, privateVenueId } from "../../domain/games/venue.ts";
import { present } from "../../domain/invariant.ts";
import type { WalletId } from "../../domain/money.ts";
import { refuse } from "../../domain/refusal.ts";
import { NO_SUCH_ROUND } from "../../domain/round.ts";
import { type Bet, bet, checkPlaying, redo, showDown, voidRound } from "./decide.ts";
import { type HighCardRound, type RoundEvent, roundAggregate } from "./round.ts";
import type { HighCardSettings } from "./rules.ts";
import { type Table, type TableEvent, tableAggregate } from "./table.ts";
import { viewHighCard } from "./view.ts";

/** The shared advice route sends `advise` to every game, so that advice for real money can be put on record. */
export type HighCardCommand = Bet | { type: "showDown" } | { type: "advise" };

const PREFIX = "c";
export const NO_ADVICE = refuse("wrong-phase", "High Card has nothing to choose. Show down.");

export const tableIdOf = (wallet: WalletId): string => privateVenueId(PREFIX, wallet);

function moneyOf(before: HighCardRound | null, event: RoundEvent): MoneyCommand {
  const terms = { game: "high-card", pocket: "balance" } as const;
  if (event.type === "card-dealt") {
    const { roundId, stake } = event;
    return { ...terms, type: "open", roundId, total: stake, cover: stake, most: stake, first: true };
  }
  const { id: roundId, stake: staked, paid, endedAt } = present(before, "the deal");
  return event.type === "shown-down"
    ? { ...terms, type: "settle", roundId, staked, paid: event.paid }
    : { ...terms, type: "void", roundId, staked, paid, settledAt: endedAt };
}

function transfers(before: HighCardRound | null, event: RoundEvent): SeatMoney[] {
  const playerId = event.type === "card-dealt" ? event.private?.playerId : before?.playerId;
  return [{ seat: 1, playerId: playerId ?? null, command: moneyOf(before, event) }];
}

function outcome({ playerId, stake: staked, paid }: HighCardRound): Outcome {
  const result = paid === null ? null : paid > staked ? "win" : paid === staked ? "push" : "lose";
  const bets = [{ type: "main", unit: staked, staked, paid } as const];
  return { shared: false, seats: [{ seat: 1, playerId, staked, paid, result, category: null, bets }] };
}

type HighCard = Game<Table, TableEvent, HighCardRound, RoundEvent, HighCardCommand, HighCardSettings>;

export const highCardGame: HighCard & { id: "high-card" } = {
  id: "high-card",
  venuePrefixes: [PREFIX],
  venue: tableAggregate,
  round: roundAggregate,

  roundsAt: ({ open, last }) => ({ open, last }),
  roundToLoad: ({ open }) => open,
  owner: ({ owner }) => owner,
  decide({ venue, round }, wallet, command, context) {
    if (command.type === "bet") return bet(venue, wallet, command, context);
    if (round?.playerId !== wallet.playerId) return NO_SUCH_ROUND;
    if (command.type === "advise") return NO_ADVICE;
    return checkPlaying(round) ?? showDown(round, context.unseal(round.seed));
  },
  deadline: ({ round }) => round?.deadline ?? null,
  onDeadline({ round }, context) {
    const abandoned = present(round, "the abandoned round");
    return showDown(abandoned, context.unseal(abandoned.seed));
  },
  void: ({ round }, reason, context) => voidRound(round, reason, context),
  reseed: (table, context) => (table.next ? [commitSeed(context)] : []),
  dropRound: () => [{ type: "round-ended" }],

  transfers,
  // The one player is paid in the transaction that settles, so nothing is ever left due.
  dues: () => [],
  payDue: () => [],
  outcome,

  involves: (round, playerId) => round.playerId === playerId,
  view: viewHighCard,
  // A live round's events hold only what its player sees.
  disclose: ({ private: _hidden, ...shown }: RoundEvent & { private?: unknown }) => shown,
  redo,
};
