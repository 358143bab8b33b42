import type { MoneyCommand } from "../../account/commands.ts";
import { present } from "../../invariant.ts";
import type { WalletId } from "../../money.ts";
import { isRefusal } from "../../refusal.ts";
import { abandonedAt, checkVoidable, ifFree, NO_SUCH_ROUND } from "../../round.ts";
import { withoutPrivate } from "../../stream.ts";
import type { Game, SeatMoney } from "../game.ts";
import { commitSeed, privateVenueId } from "../venue.ts";
import { decideHand, drawAbandoned, type HandCommand, redoHand } from "./decide-hand.ts";
import {
  coinsOut,
  decideMachine,
  type MachineChanges,
  type MachineCommand,
  type MachineContext,
  openMachine,
  used,
} from "./decide-machine.ts";
import { type Machine, type MachineEvent, machineAggregate } from "./machine.ts";
import { type Hand, type HandEvent, handAggregate, stakeOf } from "./round.ts";
import { betOf, betsWith, coinValuesIn, type DeucesWildSettings } from "./rules.ts";
import { viewHand } from "./view.ts";

export type DeucesWildCommand = MachineCommand | HandCommand;

export const machineIdOf = (wallet: WalletId): string => privateVenueId("m", wallet);

/** Tells the machine what happened in its hand. */
function inHand(hand: Hand, round: HandEvent[], context: MachineContext): MachineChanges {
  const venue = round.flatMap((event): MachineEvent[] => {
    if (event.type === "advice-given") return [];
    if (event.type === "cards-held")
      return [{ type: "hand-extended", deadline: abandonedAt(hand, context.at) }, used(context)];
    return hand.status === "playing" ? [{ type: "hand-ended" }, used(context)] : [used(context)];
  });
  return { venue, round };
}

function transfers(before: Hand | null, event: HandEvent): SeatMoney[] {
  const terms = { game: "deuces-wild", pocket: "meter" } as const;
  if (event.type === "hand-dealt") {
    const total = stakeOf(event);
    const bet = { total, cover: total, most: total, first: true };
    const command: MoneyCommand = { ...terms, ...bet, ...ifFree(event), type: "open", roundId: event.roundId };
    return [{ seat: 1, playerId: event.private?.playerId ?? null, command }];
  }
  const hand = present(before, "the deal");
  const stake = { ...terms, ...ifFree(hand), roundId: hand.id, staked: stakeOf(hand) };
  const seat = { seat: 1, playerId: hand.playerId };
  if (event.type === "hand-drawn") return [{ ...seat, command: { ...stake, type: "settle", paid: event.paid } }];
  return event.type === "round-voided"
    ? [{ ...seat, command: { ...stake, type: "void", paid: hand.paid, settledAt: hand.endedAt } }]
    : [];
}

function deadline({ open, idleAt }: Machine): number | null {
  return open && idleAt !== null ? Math.min(open.deadline, idleAt) : (open?.deadline ?? idleAt);
}

type DeucesWild = Game<Machine, MachineEvent, Hand, HandEvent, DeucesWildCommand, DeucesWildSettings>;

export const deucesWildGame: DeucesWild & { id: "deuces-wild" } = {
  id: "deuces-wild",
  venuePrefixes: ["m"],
  venue: machineAggregate,
  round: handAggregate,

  roundsAt: ({ open, last }) => ({ open: open?.roundId ?? null, last }),
  roundToLoad: ({ open }, at) => (open && at >= open.deadline ? open.roundId : null),
  owner: (machine) => machine.owner,
  openFor: (wallet, context) => openMachine(machineAggregate.initialState, wallet, context),

  decide({ venue, round }, wallet, command, context) {
    if (command.type !== "hold" && command.type !== "draw" && command.type !== "advise") {
      return decideMachine(venue, wallet, command, context);
    }
    if (round?.playerId !== wallet.playerId) return NO_SUCH_ROUND;
    const events = decideHand(round, command, () => context.unseal(round.seed));
    return isRefusal(events) ? events : inHand(round, events, context);
  },

  freeRounds: {
    stakes: (house, currency) =>
      [...new Set(betsWith(coinValuesIn(house, currency)).map(stakeOf))].sort((a, b) => a - b),
    betAt: (stake, house, currency) => betOf(stake, coinValuesIn(house, currency)),
  },

  deadline: ({ venue }) => deadline(venue),

  onDeadline({ venue, round }, context) {
    if (deadline(venue) === venue.idleAt) return coinsOut(venue);
    const hand = present(round, "the abandoned hand");
    return inHand(hand, drawAbandoned(hand, context.unseal(hand.seed)), context);
  },

  void({ round }, reason, context) {
    const serverSeed = round.serverSeed ?? context.unseal(round.seed);
    return checkVoidable(round) ?? inHand(round, [{ type: "round-voided", serverSeed, private: { reason } }], context);
  },

  reseed: (machine, context) => (machine.next ? [commitSeed(context)] : []),

  dropRound: () => [{ type: "hand-ended" }],

  transfers,
  dues: () => [],
  payDue: () => [],

  involves: (hand, playerId) => hand.playerId === playerId,
  view: viewHand,
  // A live hand's events hold only what its player sees.
  disclose: withoutPrivate,

  outcome(hand) {
    const { playerId, coins, category, paid } = hand;
    const staked = stakeOf(hand);
    const result = paid === null ? null : paid > 0 ? "win" : "lose";
    const bets = [{ type: "main", unit: staked, staked, paid } as const];
    return { shared: false, coins, seats: [{ seat: 1, playerId, staked, paid, result, category, bets }] };
  },

  redo: redoHand,
};
