import * as z from "zod";
import { fairnessView, type SealedSeed } from "./fairness/seed.ts";
import { SHUFFLE_ALGORITHM } from "./fairness/shuffle.ts";
import { type Currency, currencySchema } from "./money.ts";
import { onFirstUse, type Parsed } from "./on-first-use.ts";
import { owedView } from "./owed-view.ts";
import { type Refusal, refuse } from "./refusal.ts";
import { ROUND_STATUSES } from "./round-status.ts";
import type { Event, Stamp } from "./stream.ts";

export type RoundStatus = (typeof ROUND_STATUSES)[number];

export interface Decision {
  at: number;
  seat?: number;
  action: string;
  street?: string;
  by: "player" | "system";
}

/** What the rounds of every game have. */
export interface Round {
  id: string;
  status: RoundStatus;
  currency: Currency;
  rulesVersion: string;
  seed: SealedSeed;
  /** Known once the round has ended. */
  serverSeed: string | null;
  startedAt: number;
  endedAt: number | null;
  /** When the clock takes the decision that is awaited. */
  deadline: number | null;
  decisions: Decision[];
  /** The grant that paid for it, if it is free. */
  freeRound?: string;
}

export const isLive = (round: Pick<Round, "status">): boolean =>
  round.status === "betting" || round.status === "playing";

/** Passes a round's grant on, from a command to its event, and from there to the round and its money. */
export const ifFree = ({ freeRound }: { freeRound?: string | undefined }): Pick<Round, "freeRound"> =>
  freeRound === undefined ? {} : { freeRound };

export const NO_SUCH_ROUND = refuse("not-found", "You have no round with this id.");

export function checkVoidable(round: Round): Refusal | null {
  if (round.status === "voided") return refuse("already-voided", "This round has been voided before.");
  if (round.status === "cancelled") return refuse("wrong-phase", "This round was cancelled, and has nothing to void.");
  return null;
}

/** For the verifier, when a recorded event cannot have come from whoever wrote it. */
export const noCommandFor = ({ type }: Event, { by }: Stamp): Refusal =>
  refuse("wrong-phase", `No command by the ${by} leads to "${type}" here.`);

/** When the clock finishes a round that one player has to themselves. */
export const abandonedAt = ({ abandonSeconds }: { abandonSeconds: number }, lastActAt: number): number =>
  lastActAt + Math.round(abandonSeconds * 1000);

/** The longest that a shared table's clocks can be set to. */
export const MAX_CLOCK_SECONDS = 3600;
export const clockSeconds = z.number().positive().max(MAX_CLOCK_SECONDS);
export const upToAYear = z
  .number()
  .positive()
  .max(366 * 86_400);

/** A round's id starts with that of its table or machine, so that a command can read both at once. */
export const roundIdAt = (venueId: string, suffix: string): string => `${venueId}-${suffix}`;
export const venueIdOf = (roundId: string): string => roundId.slice(0, Math.max(0, roundId.indexOf("-")));

/** Whether we could have made this id. Anything else is not found without a read. A package's game has the long start. */
export const isOurId = (id: string): boolean => /^(g_[a-z0-9_]{1,32}__)?[a-z0-9-]{1,64}$/.test(id);

export function withDecision(round: Round, { at, by }: Stamp, decision: Omit<Decision, "at" | "by">): Decision[] {
  return [...round.decisions, { at, ...decision, by: by === "player" ? "player" : "system" }];
}

/** Every command replays its round, so a player may not change their mind without end. */
export const MAX_CHANGES = 200;

/** Where a round's chain stands. A player who keeps it holds a receipt. */
export interface Head {
  version: number;
  hash: string;
}

export const isoTime = (at: number): string => new Date(at).toISOString();
export const isoTimeOrNull = (at: number | null): string | null => (at === null ? null : isoTime(at));

export const roundView = onFirstUse(() =>
  z.object({
    id: z.string(),
    status: z.enum(ROUND_STATUSES),
    version: z.int(),
    owed: z.array(owedView()).optional(),
    hash: z.string(),
    currency: currencySchema,
    rulesVersion: z.string(),
    freeRound: z
      .string()
      .optional()
      .meta({ description: "The grant that paid for it. `staked` is then its face value" }),
    startedAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
    deadline: z.iso.datetime().nullable(),
    actions: z.array(z.string()),
    decisions: z.array(
      z.object({
        at: z.iso.datetime(),
        seat: z.int().optional(),
        action: z.string(),
        street: z.string().optional(),
        by: z.enum(["player", "system"]),
      }),
    ),
    fairness: fairnessView(),
  }),
);
export type RoundView = Parsed<typeof roundView>;

export function viewRound(round: Round, head: Head, clientSeeds: string[], actions: string[]): RoundView {
  return {
    id: round.id,
    status: round.status,
    version: head.version,
    hash: head.hash,
    currency: round.currency,
    rulesVersion: round.rulesVersion,
    ...ifFree(round),
    startedAt: isoTime(round.startedAt),
    endedAt: isoTimeOrNull(round.endedAt),
    deadline: isoTimeOrNull(round.deadline),
    actions,
    decisions: round.decisions.map((decision) => ({ ...decision, at: isoTime(decision.at) })),
    fairness: {
      algorithm: SHUFFLE_ALGORITHM,
      commitment: round.seed.commitment,
      clientSeeds,
      serverSeed: round.serverSeed,
    },
  };
}
