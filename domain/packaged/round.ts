// The round of any package's game. Its events hold all that was shown and all the money, so that only playing and
// verifying need the package.

import * as z from "zod";
import { eventSchema } from "../event-schema.ts";
import { hex256 } from "../fairness/seed.ts";
import type { Theory } from "../games/game.ts";
import { present } from "../invariant.ts";
import { currencySchema, minorUnits } from "../money.ts";
import { abandonedAt, ifFree, type Round, withDecision } from "../round.ts";
import type { Aggregate, Stamp } from "../stream.ts";
import type { Bet, Move, Offer } from "./run.ts";

const anyRecord = () => z.record(z.string(), z.unknown());
const moveFields = () => ({ action: z.string(), fields: anyRecord() });
/** What the player sees after a step, and may do next. */
const shown = () => ({ view: anyRecord(), offers: z.array(z.strictObject({ action: z.string(), cost: minorUnits })) });

const event = eventSchema({
  "bet-placed": () => ({
    roundId: z.string(),
    package: z.string(),
    currency: currencySchema,
    rulesVersion: z.string(),
    theory: z.strictObject({ return: z.number(), variance: z.number(), most: z.number(), least: z.number() }),
    abandonSeconds: z.number().positive(),
    stake: z.int().positive(),
    /** The most that the round can come to stake. */
    most: z.int().positive(),
    fields: anyRecord(),
    freeRound: z.string().optional(),
    commitment: hex256,
    clientSeed: z.string(),
    ...shown(),
    private: z.strictObject({ playerId: z.string(), sealed: z.string() }).optional(),
  }),
  "action-taken": () => ({ ...moveFields(), cost: minorUnits, ...shown() }),
  "played-out": () => ({ moves: z.array(z.strictObject(moveFields())), view: anyRecord() }),
  "round-settled": () => ({ paid: minorUnits, serverSeed: hex256 }),
  "round-voided": () => ({ serverSeed: hex256, private: z.strictObject({ reason: z.string() }).optional() }),
});
export type RoundEvent = z.infer<typeof event>;
export type BetPlaced = Extract<RoundEvent, { type: "bet-placed" }>;

export interface PackageRound extends Round {
  package: string;
  playerId: string | null;
  theory: Theory;
  abandonSeconds: number;
  clientSeed: string;
  bet: Bet;
  moves: Move[];
  view: Record<string, unknown>;
  offers: Offer[];
  staked: number;
  paid: number | null;
}

const opened = (event: BetPlaced, { at }: Stamp): PackageRound => ({
  id: event.roundId,
  status: "playing",
  currency: event.currency,
  rulesVersion: event.rulesVersion,
  ...ifFree(event),
  seed: { commitment: event.commitment, sealed: event.private?.sealed ?? null },
  serverSeed: null,
  startedAt: at,
  endedAt: null,
  deadline: abandonedAt(event, at),
  decisions: [{ at, action: "bet", by: "player" }],
  package: event.package,
  playerId: event.private?.playerId ?? null,
  theory: event.theory,
  abandonSeconds: event.abandonSeconds,
  clientSeed: event.clientSeed,
  bet: { stake: event.stake, fields: event.fields },
  moves: [],
  view: event.view,
  offers: event.offers,
  staked: event.stake,
  paid: null,
});

function evolve(state: PackageRound | null, event: RoundEvent, stamp: Stamp): PackageRound {
  if (event.type === "bet-placed") return opened(event, stamp);
  const round = present(state, "the bet");
  const withMove = (before: PackageRound, { action, fields }: Move): PackageRound => ({
    ...before,
    moves: [...before.moves, { action, fields }],
    decisions: withDecision(before, stamp, { action }),
  });
  const ended = { endedAt: round.endedAt ?? stamp.at, deadline: null, offers: [] };
  switch (event.type) {
    case "action-taken": {
      const { view, offers, cost } = event;
      const deadline = abandonedAt(round, stamp.at);
      return { ...withMove(round, event), view, offers, staked: round.staked + cost, deadline };
    }
    case "played-out":
      return { ...event.moves.reduce(withMove, round), view: event.view };
    case "round-settled":
      return { ...round, ...ended, status: "settled", paid: event.paid, serverSeed: event.serverSeed };
    case "round-voided":
      return { ...round, ...ended, status: "voided", serverSeed: event.serverSeed };
  }
}

export const packageRound: Aggregate<PackageRound | null, RoundEvent> = {
  kind: "game-round",
  role: "round",
  event,
  initialState: null,
  evolve,
};
