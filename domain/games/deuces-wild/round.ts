import * as z from "zod";
import type { Card } from "../../cards/card.ts";
import { cardSchema } from "../../cards/schema.ts";
import { eventSchema } from "../../event-schema.ts";
import { hex256 } from "../../fairness/seed.ts";
import { present } from "../../invariant.ts";
import { currencySchema, minorUnits, stakeSize } from "../../money.ts";
import { abandonedAt, ifFree, type Round, withDecision } from "../../round.ts";
import type { Aggregate, Stamp } from "../../stream.ts";
import { DEUCES_WILD_CATEGORIES, type DeucesWildCategory } from "./category.ts";
import { HAND_SIZE } from "./layout.ts";
import { type CoinValue, MAX_COINS } from "./rules.ts";

const hand = z.array(cardSchema).length(HAND_SIZE);
const LAST_POSITION = HAND_SIZE - 1;
export const cardPosition = z.int().min(0).max(LAST_POSITION);
const positions = z.array(cardPosition);
export const stakeFields = { coinValue: stakeSize, coins: z.int().min(1).max(MAX_COINS) };

const event = eventSchema({
  "hand-dealt": () => ({
    roundId: z.string(),
    currency: currencySchema,
    rulesVersion: z.string(),
    abandonSeconds: z.number().positive(),
    ...stakeFields,
    /** The coin values on offer, unless they were the default ones. */
    coinValues: z.array(stakeSize).optional(),
    freeRound: z.string().optional(),
    commitment: hex256,
    clientSeed: z.string(),
    cards: hand,
    private: z.strictObject({ playerId: z.string(), sealed: z.string() }).optional(),
  }),
  "cards-held": () => ({ positions }),
  "advice-given": () => ({}),
  "hand-drawn": () => ({
    held: positions,
    cards: hand,
    category: z.enum(DEUCES_WILD_CATEGORIES),
    paid: minorUnits,
    serverSeed: hex256,
  }),
  "round-voided": () => ({
    serverSeed: hex256,
    private: z.strictObject({ reason: z.string() }).optional(),
  }),
});
export type HandEvent = z.infer<typeof event>;

/** A round of Deuces Wild. */
export interface Hand extends Round {
  playerId: string | null;
  abandonSeconds: number;
  coinValue: CoinValue;
  coins: number;
  clientSeed: string;
  dealt: Card[];
  /** Null until the player chooses. Holding nothing is a choice. */
  held: number[] | null;
  cards: Card[];
  /** Set by the draw, like `paid`. */
  category: DeucesWildCategory | null;
  paid: number | null;
}

export const stakeOf = ({ coins, coinValue }: Pick<Hand, "coins" | "coinValue">): number => coins * coinValue;

function evolve(state: Hand | null, event: HandEvent, stamp: Stamp): Hand {
  if (event.type === "hand-dealt") {
    return {
      id: event.roundId,
      status: "playing",
      currency: event.currency,
      rulesVersion: event.rulesVersion,
      ...ifFree(event),
      seed: { commitment: event.commitment, sealed: event.private?.sealed ?? null },
      serverSeed: null,
      startedAt: stamp.at,
      endedAt: null,
      deadline: abandonedAt(event, stamp.at),
      decisions: [{ at: stamp.at, action: "deal", by: "player" }],
      playerId: event.private?.playerId ?? null,
      abandonSeconds: event.abandonSeconds,
      coinValue: event.coinValue,
      coins: event.coins,
      clientSeed: event.clientSeed,
      dealt: event.cards,
      held: null,
      cards: event.cards,
      category: null,
      paid: null,
    };
  }
  const round = present(state, "the deal");
  const decided = (action: string): Hand => ({ ...round, decisions: withDecision(round, stamp, { action }) });
  const ended = { endedAt: round.endedAt ?? stamp.at, deadline: null };
  switch (event.type) {
    case "cards-held":
      return { ...decided("hold"), held: event.positions, deadline: abandonedAt(round, stamp.at) };
    case "advice-given":
      return decided("advice");
    case "hand-drawn": {
      const { held, cards, category, paid, serverSeed } = event;
      return { ...decided("draw"), ...ended, status: "settled", held, cards, category, paid, serverSeed };
    }
    case "round-voided":
      return { ...round, ...ended, status: "voided", serverSeed: event.serverSeed };
  }
}

export const handAggregate: Aggregate<Hand | null, HandEvent> = {
  kind: "hand",
  role: "round",
  event,
  initialState: null,
  evolve,
};
