import type * as z from "zod";
import type { Card } from "../cards/card.ts";
import type { Currency } from "../money.ts";
import type { GameDefinition } from "../packaged/rules.ts";
import type { Refusal } from "../refusal.ts";
import type { Round, RoundView } from "../round.ts";
import type { Event } from "../stream.ts";
import type { Choice, Theory } from "./game.ts";

/** Whom a replay is told to. */
export interface Audience {
  money(minorUnits: number): string;
  /** Whether they may see a seat's face-down cards and its stakes. */
  sees(seat: number): boolean;
}

/** Names of fields, with spaces between, by the path of the object that has them. The top is `""`. */
export type Fields = Readonly<Record<string, string>>;

/** What a test lab's record of one seat holds besides its money and choices. A game leaves out what it does not have. */
export interface SeatRecord {
  coinValue?: number;
  coins?: number;
  dealt?: Card[];
  held?: number[];
  board?: Card[];
  dealerCards?: Card[] | null;
  bets?: Record<string, number>;
}

/** What a game says about itself, apart from its rules. Commands need none of it, so a cold start does not load it. */
export interface GameEntry<
  Settings = unknown,
  View extends RoundView = RoundView,
  RoundEvent extends Event = Event,
  R extends Round = Round,
> {
  readonly name: string;
  /** For a game that a package has made with `defineGame`. */
  readonly definition?: GameDefinition | undefined;
  /** Where a casino's lobby lists it. Left out, it is a table game. */
  readonly genre?: Genre;
  /** Its part of the config. */
  readonly settings: z.ZodObject;
  /** Its part of each currency's settings, in minor units. */
  readonly stakes?: z.ZodObject;
  /** The setting that decides what it pays, whose change is a significant event, and the returns that it then offers. */
  readonly payTable?: {
    setting: string;
    /** What it may be, where that depends on other settings. */
    choices?(settings: Settings): string[];
    returns(settings: Settings): number[];
  };
  /** Its entry in `GET /v1/games`, and the settings that it adds to the `clocks` there. */
  readonly catalogue: {
    schema: z.ZodObject;
    /** `shared` has the deployment's settings, by which shared tables play. */
    describe(settings: Settings, currency: Currency, shared: Settings): object;
    clocks: readonly string[];
    /** Those of the `clocks` that run only at shared tables. */
    sharedClocks?: readonly string[];
  };
  theory(bet: { bet: "main" | "bonus"; rulesVersion: string; coins: number | null; theory?: Theory }): Theory;
  /** The versions of its rules that new rounds get under these settings, each with its best return on all that is staked. */
  offers?(settings: Settings): { rulesVersion: string; return: number }[];
  /** The exact value of each choice before the player, best first, from what that player can see of their own hand. */
  advise(round: R, playerId: string): Choice[] | Refusal;
  /** For the `game-play` export. */
  recordOf?(round: View, seat: number): SeatRecord;
  readonly roundView: z.ZodObject;
  /** What evidence holds of that view, from version 1 on. Saved files depend on each: add one, and never change one. */
  readonly evidenceFields: readonly Fields[];
  seatsOf(round: View): { seat: number; staked: number; paid: number | null; cards: Card[] | null }[];
  /** An event in plain sentences, given the round after its commit. Undefined for an event of a later release. */
  narrate(event: RoundEvent, round: View, audience: Audience): string[] | undefined;
}

export type Genre = "table-game" | "video-poker";
