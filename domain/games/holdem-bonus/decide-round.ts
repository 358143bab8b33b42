import { present } from "../../invariant.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { MAX_CHANGES } from "../../round.ts";
import { checkSentSeed, reveal, revealsAmong, type SentSeed, seedAfter } from "./client-seeds.ts";
import { closeBetting, type Dealing, defaultAct, followThrough, type Moves } from "./dealer.ts";
import {
  after,
  awaitsSeeds,
  type HoldemRound,
  hasFolded,
  isShared,
  owesSeed,
  type Seat,
  seatAt,
  seatToAct,
  streetOf,
  takesBets,
} from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { holdemRules, STREET_ANTES, type Street } from "./rules.ts";

export interface Wager extends SentSeed {
  seat: number;
  playerId: string | null;
  ante: number;
  bonus: number;
}

export type SeatCommand =
  /** The deal waits for the seat to bet again, unless its player `sitsOut`. */
  | { type: "removeBet"; sitsOut?: boolean | undefined }
  | (SentSeed & { type: "deal" })
  /** `gathered` has the seeds that other seats have sent at the same time. */
  | { type: "reveal"; clientSeed: string; gathered?: string[] }
  | { type: "bet" | "check"; street: Street }
  | { type: "fold" }
  | { type: "leave" }
  | { type: "advise" };

export const NO_BET = refuse("no-bet", "You have no bet on this table. Place an ante first.");
const ROUND_IN_PROGRESS = refuse("round-in-progress", "The cards are out. Bet again when this round has ended.");
const BETTING_CLOSED = refuse("round-in-progress", "Betting has closed. Bet again when this round has ended.");
const LOCKED = refuse("wrong-phase", "You have asked for the deal, and your bet is locked. Wait for the cards.");

/** Whether a seat may place or change its opening bet. */
export function checkBetting(round: HoldemRound, seat: Seat | undefined): Refusal | null {
  if (round.status !== "betting") return ROUND_IN_PROGRESS;
  if (seat?.locked) return LOCKED;
  return round.bettingClosed ? BETTING_CLOSED : null;
}

/** Counted by seat, so that one player cannot use up the table's. */
export function checkChanges(round: HoldemRound, number: number): Refusal | null {
  const most = isShared(round) ? MAX_CHANGES / 5 : MAX_CHANGES;
  if (round.decisions.filter(({ seat }) => seat === number).length < most) return null;
  return refuse("too-many-changes", `A bet can change ${most} times in a round here. Deal it, or take it back.`);
}

function checkMaximum(bet: "ante" | "bonus", amount: number, maximum: number): Refusal | null {
  if (amount <= maximum) return null;
  return refuse("above-maximum", `The ${bet} can be at most ${maximum} here, not ${amount}.`, { bet, amount, maximum });
}

export function placeBet(round: HoldemRound, wager: Wager): RoundEvent[] | Refusal {
  const { limits } = round;
  const earlier = seatAt(round, wager.seat);
  // Someone who takes over a seat gets a bet down, whatever its last holder did.
  const newcomer = !earlier && !round.bettors.some((playerId) => playerId === wager.playerId);
  const refusal =
    checkSentSeed(round, wager) ??
    checkBetting(round, earlier) ??
    (newcomer ? null : checkChanges(round, wager.seat)) ??
    checkMaximum("ante", wager.ante, limits.maxAnte) ??
    checkMaximum("bonus", wager.bonus, limits.maxBonus);
  if (refusal) return refusal;
  const ante = Math.max(wager.ante, limits.minAnte);
  const bonus = wager.bonus > 0 ? Math.max(wager.bonus, limits.minBonus) : 0;
  const seed = seedAfter(earlier, wager);
  const sameSeed = earlier?.clientSeed === seed.clientSeed && earlier.seedHash === (seed.seedHash ?? null);
  if (sameSeed && earlier.bets.ante === ante && earlier.bets.bonus === bonus) return [];
  const who = wager.playerId === null ? {} : { private: { playerId: wager.playerId } };
  return [{ type: "bet-placed", seat: wager.seat, ante, bonus, ...seed, ...who }];
}

function phase(round: HoldemRound): string {
  if (round.status === "betting") return "No cards have been dealt yet";
  return round.status === "playing" ? `The ${streetOf(round)} bet is being decided` : `This round is ${round.status}`;
}

const wrongPhase = (round: HoldemRound, command: string): Refusal =>
  refuse("wrong-phase", `${phase(round)}, so you cannot ${command} now. Read the round for its actions.`);

function checkUndealt(round: HoldemRound, seat: Seat | undefined, command: string): Refusal | null {
  const byClock = round.decisions.some(
    ({ action, by }) => by === "system" && (action === "deal" || action === "removeBet"),
  );
  if (byClock && (seat ? !seat.locked : round.status === "cancelled")) {
    return refuse("timed-out", `The clock ran out before you could ${command}. Read the round to see what it did.`);
  }
  if (round.status !== "betting") return wrongPhase(round, command);
  return seat ? checkBetting(round, seat) : NO_BET;
}

/** Whether a seat may take this decision now. The view's `actions` come from here too. */
export function checkTurn(round: HoldemRound, seat: Seat | undefined, action: string, street: Street): Refusal | null {
  const taken = seat?.acts[street];
  if (taken?.by === "system") {
    return refuse(
      "timed-out",
      `The system chose to ${taken.action} for you at the ${street}. Read the round to go on.`,
    );
  }
  if (streetOf(round) !== street) return wrongPhase(round, `${action} at the ${street}`);
  if (action === "check" && street === "flop")
    return refuse("wrong-phase", "There is no checking at the flop. Bet or fold.");
  const waiting = seatToAct(round);
  if (seat && seat === waiting) return null;
  return refuse("not-your-turn", `It is seat ${waiting?.seat}'s turn. Act when \`toAct\` names your seat.`);
}

function act(
  round: HoldemRound,
  seat: Seat | undefined,
  action: "bet" | "check" | "fold",
  street: Street,
): Refusal | RoundEvent {
  const refusal = checkTurn(round, seat, action, street);
  if (refusal) return refusal;
  const { seat: number, bets } = present(seat, "the seat to act");
  const amount = action === "bet" ? bets.ante * STREET_ANTES[street] : 0;
  return { type: "acted", seat: number, street, action, amount, by: "player" };
}

/** Whether a seat has a choice before it, and so can be advised. */
export function checkChoosing(round: HoldemRound, seat: Seat | undefined): Refusal | null {
  const street = streetOf(round);
  if (street === null || !seat || hasFolded(seat) || seat.acts[street]) return wrongPhase(round, "ask for advice");
  return null;
}

function advise(round: HoldemRound, seat: Seat | undefined): RoundEvent | Refusal | null {
  const refusal = checkChoosing(round, seat);
  if (refusal) return refusal;
  const street = present(streetOf(round), "the street");
  const number = present(seat, "the seat to act").seat;
  const again = round.decisions.some(
    (each) => each.action === "advice" && each.seat === number && each.street === street,
  );
  return again ? null : { type: "advice-given", seat: number, street };
}

function firstEvent(round: HoldemRound, seat: Seat | undefined, command: SeatCommand): RoundEvent | Refusal | null {
  const number = (): number => present(seat, "the seat").seat;
  switch (command.type) {
    case "removeBet":
      return (
        checkUndealt(round, seat, "take a bet back") ?? {
          type: "bet-removed",
          seat: number(),
          ...(isShared(round) && !command.sitsOut && { awaited: true }),
        }
      );
    case "deal":
      return (
        checkSentSeed(round, command) ??
        checkUndealt(round, seat, "deal") ?? { type: "bet-locked", seat: number(), ...seedAfter(seat, command) }
      );
    case "reveal":
      return reveal(round, seat, command.clientSeed);
    case "bet":
    case "check":
      return act(round, seat, command.type, command.street);
    case "fold":
      return act(round, seat, "fold", "flop");
    case "leave":
      if (!seat || seat.left) return null;
      if (awaitsSeeds(round)) return { type: "seeds-withheld", seats: [seat.seat] };
      if (round.status === "betting") return { type: "bet-removed", seat: seat.seat };
      return round.status === "playing" ? { type: "seat-left", seat: seat.seat } : null;
    case "advise":
      return advise(round, seat);
  }
}

export function decideRound(
  round: HoldemRound,
  seat: Seat | undefined,
  command: SeatCommand,
  dealing: Dealing,
): Moves | Refusal {
  const event = firstEvent(round, seat, command);
  if (isRefusal(event)) return event;
  if (!event) return { events: [], round };
  const others = command.type === "reveal" ? revealsAmong(round, command.gathered ?? []) : [];
  return [event, ...others.filter((other) => other.seat !== seat?.seat)].reduce<Moves>(
    (moves, each) => followThrough(moves, each, dealing),
    { events: [], round },
  );
}

/** Every command replays its round, so getting up and sitting down again must not lengthen it without end. */
const MAX_LATECOMERS = 30;

/** Waits for a seat too, whose player has sat down or come back while bets are being taken. */
export function awaitSeat(round: HoldemRound, seat: number): RoundEvent[] {
  const waits = takesBets(round) && "waitSeconds" in round.clocks && round.latecomers < MAX_LATECOMERS;
  return waits && !seatAt(round, seat) && !round.awaited.includes(seat) ? [{ type: "seat-awaited", seat }] : [];
}

/** Stops waiting for a seat whose player has left without a bet, or sits out. */
export function excuse(round: HoldemRound, seat: number, dealing: Dealing): Moves {
  const unmoved = { events: [], round };
  const awaited = takesBets(round) && round.awaited.includes(seat);
  return awaited ? followThrough(unmoved, { type: "seat-excused", seat }, dealing) : unmoved;
}

/** The clock returns a bet that it may not deal. It stays run out, and takes its next decision in another commit. */
export function returnBet(round: HoldemRound, seat: number, dealing: Dealing): Moves {
  const event: RoundEvent = { type: "bet-removed", seat };
  if (round.seats.length === 1) return followThrough({ events: [], round }, event, dealing);
  return { events: [event], round: after(round, [event], dealing) };
}

/** The seat that the clock would fold, and that gets its ante back if a casino's wallet left its flop bet unanswered. */
export function seatToSpare(round: HoldemRound): Seat | undefined {
  const spares = holdemRules(round.rulesVersion).returnsUnansweredAnte && streetOf(round) === "flop";
  return spares ? seatToAct(round) : undefined;
}

/** The clock folds a seat as ever, but gives its ante back. */
export function spare(round: HoldemRound, { seat }: Seat, dealing: Dealing): Moves {
  const events: RoundEvent[] = [{ type: "ante-returned", seat }];
  return timeOut(after(round, events, dealing), dealing, events);
}

/** What the clock does when it runs out. A shared table's takes one decision, and a heads-up one ends the round. */
export function timeOut(round: HoldemRound, dealing: Dealing, events: RoundEvent[] = []): Moves {
  if (awaitsSeeds(round)) {
    const seats = round.seats.filter(owesSeed).map(({ seat }) => seat);
    return followThrough({ events, round }, { type: "seeds-withheld", seats }, dealing);
  }
  if (round.status === "betting") {
    const event: RoundEvent = isShared(round) ? closeBetting(round, dealing) : { type: "bet-removed", seat: 1 };
    return followThrough({ events, round }, event, dealing);
  }
  const act = defaultAct(present(seatToAct(round), "the seat to act"), present(streetOf(round), "the street"));
  const moves = followThrough({ events, round }, act, dealing);
  return isShared(round) || moves.round.status !== "playing" ? moves : timeOut(moves.round, dealing, moves.events);
}
