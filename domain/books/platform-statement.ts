import * as z from "zod";
import { entriesOf } from "../account/account.ts";
import type { Booked } from "../account/events.ts";
import { termOf } from "../account/terms.ts";
import type { Commit } from "../commit.ts";
import { gameId } from "../games/schemas.ts";
import { type Currency, currencySchema } from "../money.ts";
import { playIn } from "./daily-report.ts";
import { freeRoundsIn, isPlay } from "./postings.ts";
import type { Sums } from "./totals.ts";

const figuresView = z.object({
  rounds: z.int().meta({ description: "Settled rounds. At a shared table, each of the casino's seats counts as one" }),
  staked: z.int(),
  paid: z.int(),
  voidedStakes: z.int(),
  voidedPayouts: z.int(),
  freeRounds: z.int(),
  freePaid: z.int().meta({ description: "What free rounds paid. They are in no other figure" }),
  ggr: z.int().meta({ description: "Gross gaming revenue: staked − paid − voidedStakes + voidedPayouts" }),
});

export const statementRowView = z.object({
  currency: currencySchema,
  game: gameId,
  subPartner: z.string().nullable().meta({ description: "The casino behind an aggregator, if the launch named one" }),
  ...figuresView.shape,
});

const heading = { month: z.string(), timeZone: z.string(), final: z.boolean() };

export const platformStatementView = z
  .object({ ...heading, rows: z.array(statementRowView) })
  .meta({ id: "PlatformStatement" });
export type PlatformStatement = z.infer<typeof platformStatementView>;

export const platformTotalsView = z
  .object({
    ...heading,
    rows: z.array(z.object({ platform: z.string(), currency: currencySchema, ...figuresView.shape })),
  })
  .meta({ id: "PlatformTotals" });
export type PlatformTotals = z.infer<typeof platformTotalsView>;

/** What a ledger entry adds to one row of a platform's statement. */
export interface StatementPosting {
  platform: string;
  currency: Currency;
  game: string;
  subPartner: string | null;
  sums: Sums;
}

/** This alone decides which of a statement's figures an entry counts toward. */
function sumsOf(entry: Booked): Sums {
  const term = termOf(entry);
  return term ? { [term.figure]: term.amount, ...(isPlay(entry) && { rounds: 1 }) } : {};
}

/** Taken from the ledger, whose commits also say what the casino's wallet is sent, so the two cannot disagree. */
export function statementPostings(commit: Commit): StatementPosting[] {
  const entries = entriesOf(commit).map((entry) => ({ ...entry, sums: sumsOf(entry) }));
  return [...entries, ...freeRoundsIn(commit)].flatMap(({ platform, currency, game, subPartner = null, sums }) => {
    if (platform === undefined || game === undefined) return [];
    return { platform, currency, game, subPartner, sums };
  });
}

export function statementFigures(sums: Sums): z.infer<typeof figuresView> {
  const { rounds, staked, paid, voidedStakes, voidedPayouts, grossGamingRevenue: ggr } = playIn(sums);
  const { freeRounds = 0, freePaid = 0 } = sums;
  return { rounds, staked, paid, voidedStakes, voidedPayouts, freeRounds, freePaid, ggr };
}
