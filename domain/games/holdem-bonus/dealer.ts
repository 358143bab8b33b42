import { rankHand } from "../../cards/poker-hand.ts";
import { shuffle } from "../../fairness/shuffle.ts";
import { present } from "../../invariant.ts";
import type { Stamp } from "../../stream.ts";
import { type Layout, layOut } from "./layout.ts";
import { payouts, showdown } from "./payouts.ts";
import { after, type HoldemRound, hasFolded, isWaiting, owesSeed, type Seat, seatToAct, streetOf } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { holdemRules, type Street } from "./rules.ts";

/** The seed is unsealed only when a card is needed. */
export interface Dealing extends Stamp {
  serverSeed(): string;
}

const BOARD_AFTER: Readonly<Record<Street, number>> = { flop: 3, turn: 4, river: 5 };

function layoutOf({ seats }: HoldemRound, dealing: Dealing): Layout {
  const clientSeeds = seats.map((seat) => seat.clientSeed);
  return layOut(shuffle(dealing.serverSeed(), clientSeeds), seats.length);
}

function dealCards(round: HoldemRound, dealing: Dealing): RoundEvent {
  const { hands } = layoutOf(round, dealing);
  return {
    type: "cards-dealt",
    hands: round.seats.map(({ seat }, place) => ({ seat, cards: present(hands[place], "a hand") })),
  };
}

/** What ends the betting. Where a seed is still hidden, everything is fixed first, and the cards come after it. */
export function closeBetting(round: HoldemRound, dealing: Dealing): RoundEvent {
  return round.seats.some(owesSeed) ? { type: "betting-closed" } : dealCards(round, dealing);
}

/** What the system does for a player who does not: fold at the flop, check later. */
export function defaultAct({ seat }: Seat, street: Street): RoundEvent {
  return { type: "acted", seat, street, action: street === "flop" ? "fold" : "check", amount: 0, by: "system" };
}

function settle(round: HoldemRound, dealing: Dealing): RoundEvent {
  const rules = holdemRules(round.rulesVersion);
  const { dealer } = layoutOf(round, dealing);
  const seats = round.seats.map((seat) => {
    const finish = showdown(present(seat.cards, "a seat's cards"), dealer, round.board, hasFolded(seat));
    const { result, category } = finish;
    const paid = payouts(rules, seat.bets, { ...finish, anteReturned: seat.anteReturned });
    return { seat: seat.seat, result, category, payouts: paid };
  });
  const shown = {
    cards: dealer,
    category: round.board.length > 0 ? rankHand([...dealer, ...round.board]).category : null,
  };
  return { type: "round-settled", dealer: shown, seats, serverSeed: dealing.serverSeed() };
}

/** The dealer's next move, or null when the round waits for a player or has ended. */
function nextMove(round: HoldemRound, dealing: Dealing): RoundEvent | null {
  if (round.status === "betting") {
    // Dealing without the seat that withheld would give the house a second deck to choose from.
    if (round.seats.length === 0 || round.withheld.length > 0)
      return { type: "round-cancelled", serverSeed: dealing.serverSeed() };
    if (round.bettingClosed) return round.seats.some(owesSeed) ? null : dealCards(round, dealing);
    if (isWaiting(round) && dealing.at < present(round.deadline, "the end of the wait")) return null;
    return round.seats.every((seat) => seat.locked) ? closeBetting(round, dealing) : null;
  }
  if (round.status !== "playing") return null;
  const street = streetOf(round);
  if (street === null || round.seats.every(hasFolded)) return settle(round, dealing);
  const waiting = seatToAct(round);
  if (waiting) return waiting.left ? defaultAct(waiting, street) : null;
  const cards = layoutOf(round, dealing).board.slice(round.board.length, BOARD_AFTER[street]);
  return { type: "board-dealt", street, cards };
}

/** Events, and the round as they leave it. The dealer has to fold each to choose the next, and no one need do so again. */
export interface Moves {
  events: RoundEvent[];
  round: HoldemRound;
}

/** Adds an event and all that follows from it. Every move uses up a decision or a card, so there are at most 23. */
export function followThrough({ events, round }: Moves, event: RoundEvent, dealing: Dealing): Moves {
  const moves = { events: [...events, event], round: after(round, [event], dealing) };
  const next = nextMove(moves.round, dealing);
  return next ? followThrough(moves, next, dealing) : moves;
}
