import * as z from "zod";
import { POKER_CATEGORIES } from "../../cards/categories.ts";
import { cardSchema } from "../../cards/schema.ts";
import { eventSchema } from "../../event-schema.ts";
import { hex256, seedFields } from "../../fairness/seed.ts";
import { currencySchema, minorUnits } from "../../money.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import { RESULTS } from "./payouts.ts";
import { MAX_SEATS, STREETS } from "./rules.ts";

export const seatNumber = z.int().min(1).max(MAX_SEATS);
const holeSchema = z.tuple([cardSchema, cardSchema]);

export const betsSchema = onFirstUse(() =>
  z.strictObject({
    ante: minorUnits,
    bonus: minorUnits,
    flop: minorUnits,
    turn: minorUnits,
    river: minorUnits,
  }),
);

export const limitsSchema = onFirstUse(() =>
  z.strictObject({
    minAnte: z.int().positive(),
    maxAnte: z.int().positive(),
    minBonus: z.int().positive(),
    maxBonus: z.int().positive(),
  }),
);

export const sharedClocks = onFirstUse(() =>
  z.strictObject({
    bettingSeconds: z.number().positive(),
    actionSeconds: z.number().positive(),
    /** How long, from the first ante, the deal waits for seated players who have yet to bet. Left out, it does not. */
    waitSeconds: z.number().positive().optional(),
  }),
);
export type SharedClocks = Parsed<typeof sharedClocks>;
const clocks = z.union([sharedClocks(), z.strictObject({ abandonSeconds: z.number().positive() })]);
export type Clocks = z.infer<typeof clocks>;

const seat = seatNumber;
/** With a `seedHash`, the `clientSeed` is empty until it is revealed. */
const seed = { clientSeed: z.string(), seedHash: hex256.optional() };
const category = z.enum(POKER_CATEGORIES).nullable();

export const roundEvent = eventSchema({
  "round-opened": () => ({
    roundId: z.string(),
    currency: currencySchema,
    rulesVersion: z.string(),
    limits: limitsSchema(),
    clocks,
    /** The seats that the deal waits for. */
    awaited: z.array(seat).max(MAX_SEATS).optional(),
    ...seedFields,
  }),
  "bet-placed": () => ({
    seat,
    ante: z.int().positive(),
    bonus: minorUnits,
    ...seed,
    private: z.strictObject({ playerId: z.string() }).optional(),
  }),
  /** With `awaited`, the player stays at a shared table and has the rest of the betting clock to bet again. */
  "bet-removed": () => ({ seat, awaited: z.literal(true).optional() }),
  "bet-locked": () => ({ seat, ...seed }),
  "seat-awaited": () => ({ seat }),
  "seat-excused": () => ({ seat }),
  "betting-closed": () => ({}),
  "seed-revealed": () => ({ seat, clientSeed: z.string() }),
  "seeds-withheld": () => ({ seats: z.array(seat).min(1).max(MAX_SEATS) }),
  "round-cancelled": () => ({ serverSeed: hex256 }),
  "cards-dealt": () => ({ hands: z.array(z.strictObject({ seat, cards: holeSchema })) }),
  acted: () => ({
    seat,
    street: z.enum(STREETS),
    action: z.enum(["bet", "check", "fold"]),
    amount: minorUnits,
    // One player's command can bring the turn to a seat that has left, so the commit's actor does not tell.
    by: z.enum(["player", "system"]),
  }),
  "ante-returned": () => ({ seat }),
  "seat-left": () => ({ seat }),
  "advice-given": () => ({ seat, street: z.enum(STREETS) }),
  "board-dealt": () => ({ street: z.enum(STREETS), cards: z.array(cardSchema) }),
  "round-settled": () => ({
    dealer: z.strictObject({ cards: holeSchema, category }),
    seats: z.array(z.strictObject({ seat, result: z.enum(RESULTS), category, payouts: betsSchema() })),
    serverSeed: hex256,
  }),
  "seat-paid": () => ({ seat }),
  "round-voided": () => ({
    serverSeed: hex256,
    private: z.strictObject({ reason: z.string() }).optional(),
  }),
  "seat-repaid": () => ({ seat }),
});
export type RoundEvent = z.infer<typeof roundEvent>;
export type RoundEventOf<Type> = Extract<RoundEvent, { type: Type }>;
