import type { MoneyCommand } from "../account/commands.ts";
import type { SealedSeed } from "../fairness/seed.ts";
import type { Currency, WalletId } from "../money.ts";
import type { Refusal } from "../refusal.ts";
import type { Head, Round, RoundView } from "../round.ts";
import type { ActorKind, Aggregate, Event, Stamp } from "../stream.ts";

/** Everything impure that a decision needs, handed in with the command. */
export interface Context<Settings = unknown> extends Stamp {
  /** The operator's choices that shape new rounds. A round records those that it is played under. */
  house: Settings & { abandonSeconds: number };
  /** The same for every command that would open a round on this commitment, so that it is known before any of them wins. */
  newRoundId(commitment?: string): string;
  newSeed(): SealedSeed;
  unseal(seed: SealedSeed): string;
}

/** A venue is where rounds are played one after another: a table or a machine. */
export interface VenueAndRound<Venue, R> {
  venue: Venue;
  /** The round that the command names, else the venue's unfinished one if `roundToLoad` asks for it. */
  round: R | null;
}

/** What every venue is to know of a player until a time. */
export interface Mark {
  name: string;
  playerId: string;
  until: number;
}

/** What a decision adds to the venue and to one round. */
export interface Changes<VenueEvent = Event, RoundEvent = Event> {
  venue: VenueEvent[];
  round: RoundEvent[];
  /** Set when the events open a new round. */
  opens?: string;
  /** Money that moves outside any round. Within one, it follows from the events: see `transfers`. */
  money?: MoneyCommand[];
  marks?: Mark[];
}

/** What one of a round's events asks of a seat's account. */
export interface SeatMoney {
  seat: number;
  /** Null in evidence, for a seat that is someone else's. */
  playerId: string | null;
  command: MoneyCommand;
}

/** A seat that a finished round has yet to pay, or to pay back. */
export interface Due {
  seat: number;
  playerId: string | null;
}

export interface SeatOutcome extends Due {
  staked: number;
  /** Returned stakes included. Null unless the round was settled. */
  paid: number | null;
  result: string | null;
  category: string | null;
  /** The same money by kind of bet, for comparing with the theoretical return. */
  bets: { type: "main" | "bonus"; unit: number; staked: number; paid: number | null }[];
}

/** Per unit staked, under best play: the return, its variance, and the most and least that one round can return. */
export interface Theory {
  return: number;
  variance: number;
  most: number;
  least: number;
}

export interface Outcome {
  /** Whether several players could share the round's cards. */
  shared: boolean;
  /** Coins per hand, where the return depends on them. */
  coins?: number;
  /** Where the round records it, and the game cannot work it out. */
  theory?: Theory;
  seats: SeatOutcome[];
}

export interface Choice {
  action: string;
  positions?: number[];
  value: number;
}

/** Staff see what someone standing behind the table would, and so does a player without a hand. */
export type Viewer = { playerId: string } | "staff";

/** What the books and the exports need: the money in a round. */
export interface BookableGame<R extends Round = Round, RoundEvent extends Event = Event> {
  readonly id: string;
  readonly round: Aggregate<R | null, RoundEvent>;
  /** The money that an event moves, given the round as it stood before. */
  transfers(before: R | null, event: RoundEvent): SeatMoney[];
  dues(round: R): Due[];
  payDue(round: R, seat: number): RoundEvent[];
  outcome(round: R): Outcome;
}

/** What the command loop and the timekeeper need. */
export interface PlayableGame<
  Venue = unknown,
  VenueEvent extends Event = Event,
  R extends Round = Round,
  RoundEvent extends Event = Event,
  Command = { type: string },
  Settings = unknown,
> extends BookableGame<R, RoundEvent> {
  /** The letters that its venues' ids start with. */
  readonly venuePrefixes: readonly string[];
  readonly venue: Aggregate<Venue, VenueEvent>;
  /** The unfinished round, and the latest finished one that its players should see. */
  roundsAt(venue: Venue): { open: string | null; last: string | null };
  /** The round that must be loaded before anything is decided about the venue at this time. */
  roundToLoad(venue: Venue, at: number): string | null;
  /** Whose private table or machine this is. Null for a shared table. */
  owner(venue: Venue): WalletId | null;
  /** Makes a wallet's own venue, with the seed of its first round, when it is read before any command. */
  openFor?(wallet: WalletId, context: Context<Settings>): VenueEvent[];
  /** Besides the game's own commands it gets `{type: "advise"}`, to record advice that was given for real money. */
  decide(
    state: VenueAndRound<Venue, R>,
    wallet: WalletId,
    command: Command,
    context: Context<Settings>,
  ): Changes<VenueEvent, RoundEvent> | Refusal;
  /** For a game whose whole round is played with one stake. Its opening command then takes `freeRound`: see `ifFree`. */
  readonly freeRounds?:
    | {
        /** Some that a grant may have, in ascending order. */
        stakes(house: Settings, currency: Currency): number[];
        /** The fields that make its opening command stake exactly this, if any do. */
        betAt(stake: number, house: Settings, currency: Currency): object | undefined;
      }
    | undefined;
  /** The first time at which a clock runs out, if any is running. */
  deadline(state: VenueAndRound<Venue, R>): number | null;
  /** Takes the clock's decision for that deadline. It must not deal to the players in `tooSoon`. For `unanswered`, see `mayBeSpared`. */
  onDeadline(
    state: VenueAndRound<Venue, R>,
    context: Context<Settings>,
    tooSoon?: readonly string[],
    unanswered?: boolean,
  ): Changes<VenueEvent, RoundEvent>;
  /**
   * The player whom the next deadline costs a stake, if the rules spare one whose wallet has left a bet `unanswered`
   * `since` some time. A player is spared once a day.
   */
  mayBeSpared?(state: VenueAndRound<Venue, R>): { playerId: string; since: number } | null;
  /** The seats whose round these events start, for `minRoundSeconds`. Left out, a round starts as it opens. */
  dealtIn?(round: R, events: readonly RoundEvent[], by: ActorKind): Due[];
  /** The round's event must be `round-voided`, with the reason in `private.reason`. The exports look for that. */
  void(
    state: { venue: Venue; round: R },
    reason: string,
    context: Context<Settings>,
  ): Changes<VenueEvent, RoundEvent> | Refusal;
  /** Replaces the seed that waits for the next round. */
  reseed(venue: Venue, context: Context<Settings>): VenueEvent[];
  /** Ends the venue's wait for its open round, when a restore has lost that round or the venue's note of its end. */
  dropRound(): VenueEvent[];
}

/** What the routes, the replay and evidence need: to show a round, and to prove it. */
export interface ProvableGame<R extends Round = Round, RoundEvent extends Event = Event>
  extends BookableGame<R, RoundEvent> {
  /** Whether the player has ever had a bet in the round. */
  involves(round: R, playerId: string): boolean;
  /** The one way by which a round's state reaches a player or staff. */
  view(round: R, head: Head, viewer: Viewer): RoundView & { game: string };
  /** What staff may see of an event while its round is live. */
  disclose(event: RoundEvent): Event;
  /** Names the rules that `redo` needs for this round, if they are in a package that is not at hand. */
  missingRules?(round: R): string | null;
  /**
   * Decides again, from the revealed seed, the command that led to this event. An honest record goes on with exactly
   * the events returned, private fields aside.
   */
  redo(before: R | null, event: RoundEvent, stamp: Stamp, serverSeed: string): RoundEvent[] | Refusal;
}

/** A game's rules. With the defaults it is any game, whose own types its users pass along unopened. */
export type Game<
  Venue = unknown,
  VenueEvent extends Event = Event,
  R extends Round = Round,
  RoundEvent extends Event = Event,
  Command = { type: string },
  Settings = unknown,
> = PlayableGame<Venue, VenueEvent, R, RoundEvent, Command, Settings> & ProvableGame<R, RoundEvent>;
