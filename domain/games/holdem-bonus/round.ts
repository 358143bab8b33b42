import type { Card } from "../../cards/card.ts";
import type { PokerCategory } from "../../cards/categories.ts";
import { fromSeedFields } from "../../fairness/seed.ts";
import { present } from "../../invariant.ts";
import { type Round, withDecision } from "../../round.ts";
import type { Aggregate, Stamp } from "../../stream.ts";
import type { HoleCards } from "./layout.ts";
import type { Bets, Result } from "./payouts.ts";
import { type Clocks, type RoundEvent, type RoundEventOf, roundEvent } from "./round-events.ts";
import { type Limits, REVEAL_SECONDS, STREETS, type Street } from "./rules.ts";

export interface Seat {
  seat: number;
  /** Null in evidence, for a seat that is someone else's. */
  playerId: string | null;
  bets: Bets;
  /** Empty while only its hash is known. */
  clientSeed: string;
  seedHash: string | null;
  locked: boolean;
  left: boolean;
  /** Whether the clock folded it with a flop bet that a casino's wallet had left unanswered. */
  anteReturned: boolean;
  cards: HoleCards | null;
  acts: Partial<Record<Street, { action: "bet" | "check" | "fold"; by: "player" | "system" }>>;
  settlement: { result: Result; category: PokerCategory | null; payouts: Bets } | null;
  /** Whether the settlement, and the refund of a void or a cancellation, have reached the player's account. */
  paid: boolean;
  repaid: boolean;
}

/** A round of Texas Hold'em Bonus. Heads-up is the same round with one seat and another clock. */
export interface HoldemRound extends Round {
  limits: Limits;
  clocks: Clocks;
  /** The seats with a bet, in order. */
  seats: Seat[];
  /** The seats without a bet that the deal waits for. */
  awaited: number[];
  /** How many seats the deal has begun to wait for since the round opened. */
  latecomers: number;
  /** Whether the bets, the seats and their seeds were fixed before the deal, so that hidden seeds could be revealed. */
  bettingClosed: boolean;
  /** The seats that cancelled the round by withholding a seed. */
  withheld: number[];
  /** Everyone who has had a bet here, also those who took it back. */
  bettors: string[];
  dealtAt: number | null;
  board: Card[];
  /** Null until shown. Until then the dealer's cards exist only as a consequence of the sealed seed. */
  dealer: { cards: HoleCards; category: PokerCategory | null } | null;
}

export const isShared = (round: HoldemRound): boolean => "actionSeconds" in round.clocks;
export const wasDealt = (round: HoldemRound): boolean => round.dealtAt !== null;
export const hasFolded = (seat: Seat): boolean => seat.acts.flop?.action === "fold";

export const owesSeed = (seat: Seat): boolean => seat.seedHash !== null && seat.clientSeed === "";
export const takesBets = (round: HoldemRound): boolean => round.status === "betting" && !round.bettingClosed;
export const awaitsSeeds = (round: HoldemRound): boolean => round.status === "betting" && round.bettingClosed;

/** Whether every bet is locked, and only the wait for other players holds up the deal. */
export const isWaiting = (round: HoldemRound): boolean =>
  takesBets(round) && round.awaited.length > 0 && round.seats.length > 0 && round.seats.every(({ locked }) => locked);

export const seatAt = (round: HoldemRound, number: number): Seat | undefined =>
  round.seats.find((seat) => seat.seat === number);

export const seatOf = (round: HoldemRound, playerId: string): Seat | undefined =>
  round.seats.find((seat) => seat.playerId === playerId);

/** The bet being decided. The flop's is made before any board card. */
export function streetOf({ status, board }: HoldemRound): Street | null {
  return status === "playing" ? (STREETS[Math.max(0, board.length - 2)] ?? null) : null;
}

export function seatToAct(round: HoldemRound): Seat | undefined {
  const street = streetOf(round);
  return street ? round.seats.find((seat) => !hasFolded(seat) && !seat.acts[street]) : undefined;
}

function clockFrom(clocks: Clocks, clock: "bettingSeconds" | "actionSeconds", { at }: Stamp): number {
  return at + Math.round(("abandonSeconds" in clocks ? clocks.abandonSeconds : clocks[clock]) * 1000);
}

export function opened(event: RoundEventOf<"round-opened">, stamp: Stamp): HoldemRound {
  return {
    id: event.roundId,
    status: "betting",
    currency: event.currency,
    rulesVersion: event.rulesVersion,
    seed: fromSeedFields(event),
    serverSeed: null,
    startedAt: stamp.at,
    endedAt: null,
    deadline: clockFrom(event.clocks, "bettingSeconds", stamp),
    decisions: [],
    limits: event.limits,
    clocks: event.clocks,
    seats: [],
    awaited: event.awaited ?? [],
    latecomers: 0,
    bettingClosed: false,
    withheld: [],
    bettors: [],
    dealtAt: null,
    board: [],
    dealer: null,
  };
}

function betPlaced(round: HoldemRound, event: RoundEventOf<"bet-placed">, stamp: Stamp): HoldemRound {
  const playerId = event.private?.playerId ?? null;
  const seat: Seat = {
    seat: event.seat,
    playerId,
    bets: { ante: event.ante, bonus: event.bonus, flop: 0, turn: 0, river: 0 },
    clientSeed: event.clientSeed,
    seedHash: event.seedHash ?? null,
    locked: false,
    left: false,
    anteReturned: false,
    cards: null,
    acts: {},
    settlement: null,
    paid: false,
    repaid: false,
  };
  return {
    ...round,
    seats: [...round.seats.filter((other) => other.seat !== seat.seat), seat].sort((a, b) => a.seat - b.seat),
    awaited: round.awaited.filter((number) => number !== seat.seat),
    bettors: playerId === null || round.bettors.includes(playerId) ? round.bettors : [...round.bettors, playerId],
    // A shared table's betting clock runs from the first ante, whatever is bet after it.
    deadline: isShared(round) ? round.deadline : clockFrom(round.clocks, "bettingSeconds", stamp),
    decisions: withDecision(round, stamp, { seat: seat.seat, action: "placeAnte" }),
  };
}

function changeSeat(round: HoldemRound, number: number, change: (seat: Seat) => Partial<Seat>): HoldemRound {
  const changed = present(seatAt(round, number), `seat ${number}`);
  return { ...round, seats: round.seats.map((seat) => (seat === changed ? { ...seat, ...change(seat) } : seat)) };
}

function apply(round: HoldemRound, event: Exclude<RoundEvent, { type: "round-opened" }>, stamp: Stamp): HoldemRound {
  const decided = (seat: number, action: string): HoldemRound => ({
    ...round,
    decisions: withDecision(round, stamp, { seat, action }),
  });
  const ended = { endedAt: round.endedAt ?? stamp.at, deadline: null };
  const awaitedWith = (seat: number): number[] => [...round.awaited, seat].sort((a, b) => a - b);
  const dealtByClock = (): HoldemRound["decisions"] =>
    stamp.by === "system" ? withDecision(round, stamp, { action: "deal" }) : round.decisions;
  switch (event.type) {
    case "bet-placed":
      return betPlaced(round, event, stamp);
    case "bet-removed":
      return {
        ...decided(event.seat, "removeBet"),
        seats: round.seats.filter(({ seat }) => seat !== event.seat),
        awaited: event.awaited ? awaitedWith(event.seat) : round.awaited,
      };
    case "bet-locked":
      return changeSeat(decided(event.seat, "deal"), event.seat, () => ({
        locked: true,
        clientSeed: event.clientSeed,
        seedHash: event.seedHash ?? null,
      }));
    case "seat-awaited":
      return { ...round, awaited: awaitedWith(event.seat), latecomers: round.latecomers + 1 };
    case "seat-excused":
      return { ...round, awaited: round.awaited.filter((number) => number !== event.seat) };
    case "betting-closed":
      return { ...round, bettingClosed: true, decisions: dealtByClock(), deadline: stamp.at + REVEAL_SECONDS * 1000 };
    case "seed-revealed":
      return changeSeat(round, event.seat, () => ({ clientSeed: event.clientSeed }));
    case "seeds-withheld":
      return { ...round, withheld: event.seats };
    case "round-cancelled":
      return { ...round, ...ended, status: "cancelled", serverSeed: event.serverSeed };
    case "cards-dealt": {
      const deadline = clockFrom(round.clocks, "actionSeconds", stamp);
      const playing: HoldemRound = {
        ...round,
        status: "playing",
        dealtAt: stamp.at,
        decisions: dealtByClock(),
        deadline,
      };
      return event.hands.reduce((sofar, { seat, cards }) => changeSeat(sofar, seat, () => ({ cards })), playing);
    }
    case "acted": {
      const { seat, street, action, amount, by } = event;
      const decisions = withDecision(round, { at: stamp.at, by }, { seat, action, street });
      const deadline = clockFrom(round.clocks, "actionSeconds", stamp);
      return changeSeat({ ...round, decisions, deadline }, seat, ({ bets, acts }) => ({
        bets: { ...bets, [street]: amount },
        acts: { ...acts, [street]: { action, by } },
      }));
    }
    case "ante-returned":
      return changeSeat(round, event.seat, () => ({ anteReturned: true }));
    case "seat-left":
      return changeSeat(decided(event.seat, "leave"), event.seat, () => ({ left: true }));
    case "advice-given":
      return {
        ...round,
        decisions: withDecision(round, stamp, { seat: event.seat, action: "advice", street: event.street }),
      };
    case "board-dealt":
      return { ...round, board: [...round.board, ...event.cards] };
    case "round-settled":
      return event.seats.reduce<HoldemRound>(
        (sofar, { seat, ...settlement }) => changeSeat(sofar, seat, () => ({ settlement })),
        { ...round, ...ended, status: "settled", dealer: event.dealer, serverSeed: event.serverSeed },
      );
    case "seat-paid":
      return changeSeat(round, event.seat, () => ({ paid: true }));
    case "round-voided":
      return { ...round, ...ended, status: "voided", serverSeed: event.serverSeed };
    case "seat-repaid":
      return changeSeat(round, event.seat, () => ({ repaid: true }));
  }
}

/** How much sooner than the betting clock the table's wait ends, in milliseconds. */
function waitShorterBy({ clocks }: HoldemRound): number {
  if ("abandonSeconds" in clocks) return 0;
  const { bettingSeconds, waitSeconds = bettingSeconds } = clocks;
  return Math.max(0, Math.round((bettingSeconds - waitSeconds) * 1000));
}

/** Whoever has once had a bet down keeps the whole betting clock. */
const hasBegun = (round: HoldemRound, number: number): boolean => round.decisions.some(({ seat }) => seat === number);

/** How much sooner than the betting clock the round's deadline is, in milliseconds. */
const cutShortBy = (round: HoldemRound): number =>
  isWaiting(round) && !round.awaited.some((seat) => hasBegun(round, seat)) ? waitShorterBy(round) : 0;

/** Until when a seat can bet, whatever the others do. Null if it has asked for the deal, or the deal can come without it. */
export function timeToBet(round: HoldemRound, number: number): number | null {
  const seat = seatAt(round, number);
  if (!takesBets(round) || round.deadline === null || (seat ? seat.locked : !round.awaited.includes(number)))
    return null;
  const bettingEnds = round.deadline + cutShortBy(round);
  return hasBegun(round, number) ? bettingEnds : bettingEnds - waitShorterBy(round);
}

function evolve(state: HoldemRound | null, event: RoundEvent, stamp: Stamp): HoldemRound {
  if (event.type === "round-opened") return opened(event, stamp);
  const before = present(state, "the round's opening");
  const round = apply(before, event, stamp);
  // The deadline is moved rather than worked out from the start, which a wrong clock may have misdated.
  const shift = cutShortBy(before) - cutShortBy(round);
  return shift === 0 || !takesBets(round) || round.deadline === null
    ? round
    : { ...round, deadline: round.deadline + shift };
}

export const roundAggregate: Aggregate<HoldemRound | null, RoundEvent> = {
  kind: "holdem",
  role: "round",
  event: roundEvent,
  initialState: null,
  evolve,
};

export const after = (round: HoldemRound, events: readonly RoundEvent[], stamp: Stamp): HoldemRound =>
  events.reduce((sofar, event) => evolve(sofar, event, stamp), round);
