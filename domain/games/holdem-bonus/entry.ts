import * as z from "zod";
import { present } from "../../invariant.ts";
import { type Currency, stakeSize } from "../../money.ts";
import { headlineFigures } from "../../odds/schema.ts";
import { clockSeconds, upToAYear } from "../../round.ts";
import type { GameEntry } from "../entry.ts";
import { chipsFor } from "./chips.ts";
import { checkChoosing } from "./decide-round.ts";
import { holdemGame } from "./game.ts";
import { narrate } from "./narrate.ts";
import { adviseHoldem } from "./odds/advice.ts";
import { holdemFigures } from "./odds/figures.ts";
import { type HoldemRound, seatOf } from "./round.ts";
import { limitsSchema, type RoundEvent } from "./round-events.ts";
import {
  BONUS_LINES,
  currentHoldemRules,
  DEFAULT_LIMITS,
  type HoldemSettings,
  holdemRules,
  type Limits,
  limitsIn,
  MAX_SEATS,
  RULE_SETS,
} from "./rules.ts";
import { type HoldemRoundView, holdemRoundView } from "./view.ts";

const antePaysFrom = z.enum(["straight", "flush"]);

const ruleSet = z.object({
  rules: z.enum(RULE_SETS),
  rulesVersion: z.string(),
  seats: z.int(),
  limits: limitsSchema(),
  antePaysFrom,
  bonusTable: z.array(z.object({ line: z.enum(BONUS_LINES), odds: z.int() })),
  /** Under best play. `return` is of the ante. */
  main: headlineFigures.extend({ returnOnStaked: z.number() }),
  bonus: headlineFigures,
});

const ruleSets = (own: HoldemSettings, limits: Limits = DEFAULT_LIMITS, shared = own): z.infer<typeof ruleSet>[] =>
  RULE_SETS.map((rules) => {
    const { antePaysFrom } = rules === "heads-up" ? own : shared;
    const { version, bonusOdds } = currentHoldemRules(rules, antePaysFrom);
    const { bonus, ...main } = holdemFigures(version);
    const seats = rules === "heads-up" ? 1 : MAX_SEATS;
    const bonusTable = BONUS_LINES.map((line) => ({ line, odds: bonusOdds[line] ?? 0 })).filter(({ odds }) => odds > 0);
    return { rules, rulesVersion: version, seats, limits, antePaysFrom, bonusTable, main, bonus };
  });

const catalogueEntry = z.object({ chips: z.array(z.int()), ruleSets: z.array(ruleSet) });

function describe(
  settings: HoldemSettings,
  currency: Currency,
  shared: HoldemSettings,
): z.infer<typeof catalogueEntry> {
  const limits = limitsIn(settings, currency);
  return { chips: chipsFor(limits), ruleSets: ruleSets(settings, limits, shared) };
}

export const holdem = Object.assign(holdemGame, {
  name: "Texas Hold'em Bonus",
  settings: z.object({
    bettingSeconds: clockSeconds.default(20).describe("The time to bet at new shared tables"),
    actionSeconds: clockSeconds.default(20).describe("The time for each decision there"),
    seatIdleSeconds: upToAYear.default(600).describe("How long a seat is kept without a bet"),
    antePaysFrom: antePaysFrom
      .default("straight")
      .describe("The lowest hand on which the ante pays: `straight` or `flush`"),
  }),
  stakes: z.object({
    minAnte: stakeSize.default(DEFAULT_LIMITS.minAnte).describe("The smallest Hold'em ante"),
    maxAnte: stakeSize.default(DEFAULT_LIMITS.maxAnte).describe("The largest"),
    minBonus: stakeSize.default(DEFAULT_LIMITS.minBonus).describe("The smallest bonus bet"),
    maxBonus: stakeSize.default(DEFAULT_LIMITS.maxBonus).describe("The largest"),
  }),
  payTable: { setting: "antePaysFrom", returns: (settings) => ruleSets(settings).map(({ main }) => main.return) },
  catalogue: {
    schema: catalogueEntry,
    describe,
    clocks: ["seatIdleSeconds"] as const,
    sharedClocks: ["seatIdleSeconds"],
  },
  theory({ bet, rulesVersion }) {
    const { bonus, ...main } = holdemFigures(rulesVersion);
    if (bet === "bonus") return { ...bonus, most: bonus.topPay, least: 0 };
    // The largest win is even money on every bet, so the largest loss is of the same size.
    return { ...main, most: 1 + main.topWin, least: 1 - main.topWin };
  },
  offers: ({ antePaysFrom }) =>
    RULE_SETS.map((rules) => currentHoldemRules(rules, antePaysFrom).version).map((rulesVersion) => ({
      rulesVersion,
      return: holdemFigures(rulesVersion).returnOnStaked,
    })),
  advise(round, playerId) {
    const seat = seatOf(round, playerId);
    const refusal = checkChoosing(round, seat);
    if (refusal) return refusal;
    const { cards, bets } = present(seat, "the seat");
    const hole = present(cards, "the seat's cards");
    return adviseHoldem(holdemRules(round.rulesVersion), hole, round.board, { turn: bets.turn > 0 });
  },
  recordOf({ board, dealer, seats }, seat) {
    const own = seats.find((each) => each.seat === seat);
    return { board, dealerCards: dealer.cards, ...(own && { bets: own.bets }) };
  },
  roundView: holdemRoundView(),
  evidenceFields: [
    {
      "": "rules tableId street toAct board dealer seats",
      dealer: "cards category best",
      seats: "seat you locked folded left cards category best bonusLine bonusWin bets result staked paid payouts",
      "seats.bets": "ante bonus flop turn river",
      "seats.payouts": "ante bonus flop turn river",
    },
  ],
  seatsOf: ({ seats }) => seats,
  narrate,
} satisfies GameEntry<HoldemSettings, HoldemRoundView, RoundEvent, HoldemRound>);
