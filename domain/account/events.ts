import * as z from "zod";
import { eventSchema } from "../event-schema.ts";
import { currencySchema, POCKETS } from "../money.ts";
import { onFirstUse, type Parsed } from "../on-first-use.ts";
import { GRANT_EVENTS } from "./free-rounds/grant.ts";
import { PROTECTION_EVENTS, why } from "./protection/events.ts";
import { usageSchema } from "./protection/usage.ts";

export const ENTRY_TYPES = [
  "deposit",
  "withdrawal",
  "adjustment",
  "coins-in",
  "coins-out",
  "stake",
  "refund",
  "collect",
  "payout",
  "void",
  "platform-in",
  "platform-out",
  "free-win",
  "free-void",
] as const;

/** `launch` is the id under which the casino's token for the bet is kept. The token itself is in no commit. */
const standingBet = onFirstUse(() =>
  z.strictObject({ id: z.string(), amount: z.int(), launch: z.string(), subPartner: z.string().optional() }),
);
export type StandingBet = Parsed<typeof standingBet>;

export const accountEvent = eventSchema({
  /** A ledger entry: the only event that moves money. */
  booked: () => ({
    entry: z.enum(ENTRY_TYPES),
    currency: currencySchema,
    amount: z.int().positive(),
    from: z.enum(POCKETS),
    to: z.enum(POCKETS),
    /** Balance, meter and in play after the entry, so that any page of a ledger stands alone. */
    after: z.tuple([z.int(), z.int(), z.int()]),
    roundId: z.string().optional(),
    /** On what passes between the player and the house for play: a settlement, its void, and a grant's held winnings. */
    game: z.string().optional(),
    /** The day whose limits the entry counts toward. Left out, it is the latest that the wallet's entries have named. */
    day: z.iso.date().optional(),
    reference: z.string().optional(),
    /** On every entry of a wallet whose money a casino keeps. */
    platform: z.string().optional(),
    /** The casino behind an aggregator, as the launch of the round's first standing bet named it. */
    subPartner: z.string().optional(),
    private: z.strictObject({ reason: z.string() }).optional(),
  }),
  /** The account let a round begin, or let its opening bet change. */
  admitted: () => ({
    currency: currencySchema,
    roundId: z.string(),
    game: z.string(),
    most: z.int().positive(),
    first: z.boolean(),
    /** On a bet that had been taken back, once the wait that it began is over. It begins another. */
    again: z.literal(true).optional(),
    /** On the bet from which the reality check counts. */
    afterBreak: z.literal(true).optional(),
    /** The grant that pays for the round, which then stakes nothing. */
    freeRound: z.string().optional(),
  }),
  /** The player pressed Deal, or a clock dealt them in, while there was a least time between rounds. */
  "dealt-in": () => ({ roundId: z.string() }),
  "sessions-closed": () => ({
    currency: currencySchema,
    private: why.optional(),
  }),
  /** Only for a wallet that needs it: one in a currency of the config's, or one that a casino has launched. */
  "wallet-opened": () => ({
    currency: currencySchema,
    decimals: z.int(),
    platform: z.string().optional(),
    /** The casino that launched this guest. Its settings hold, but the account is not its. */
    demoOf: z.string().optional(),
  }),
  /** What a casino's wallet has been asked, or is to be asked. How that goes is kept in the outbox. */
  "platform-transaction": () => ({
    ...standingBet().shape,
    kind: z.enum(["bet", "win", "rollback"]),
    platform: z.string(),
    currency: currencySchema,
    roundId: z.string(),
    game: z.string(),
    /** The bet of a win, or what a rollback undoes. */
    refersTo: z.string().optional(),
    undoes: z.enum(["bet", "win"]).optional(),
    /** It is not sent before this one is over. */
    after: z.string().optional(),
    closesRound: z.boolean(),
    /** On a win: the bets that a void would have to roll back. */
    bets: z.array(standingBet()).optional(),
    /** On a bet that never entered its round, and on that bet's rollback. Neither is in the ledger. */
    unused: z.literal(true).optional(),
    /**
     * The casino's own id for the grant of a free round, whose bet is of 0. With `held`, a win is all that the grant has
     * won, and its `roundId` and `launch` are empty. A rollback with `held` is a part of that, which no call can undo.
     */
    freeRounds: z.strictObject({ reference: z.string(), held: z.literal(true).optional() }).optional(),
  }),
  "time-restored": () => ({
    version: z.int(),
    usage: z.record(currencySchema, usageSchema()),
  }),
  ...PROTECTION_EVENTS,
  ...GRANT_EVENTS,
});
export type AccountEvent = z.infer<typeof accountEvent>;
export type Booked = Extract<AccountEvent, { type: "booked" }>;
export type PlatformTransaction = Extract<AccountEvent, { type: "platform-transaction" }>;
