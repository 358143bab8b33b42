import type { PokerCategory } from "../../cards/categories.ts";
import type { Currency } from "../../money.ts";

export const RULE_SETS = ["heads-up", "multiplayer"] as const;
export type RuleSet = (typeof RULE_SETS)[number];

export const STREETS = ["flop", "turn", "river"] as const;
export type Street = (typeof STREETS)[number];

/** The size of each street's bet, in antes. */
export const STREET_ANTES: Readonly<Record<Street, number>> = { flop: 2, turn: 1, river: 1 };

/** Best first. */
export const BONUS_LINES = [
  "aces-both",
  "aces",
  "ace-king-suited",
  "ace-queen-or-jack-suited",
  "ace-king-offsuit",
  "high-pair",
  "ace-queen-or-jack-offsuit",
  "low-pair",
] as const;
export type BonusLine = (typeof BONUS_LINES)[number];

export interface HoldemRules {
  readonly version: string;
  readonly ruleSet: RuleSet;
  /** The weakest winning hand on which the ante pays rather than being returned. */
  readonly antePaysFrom: Extract<PokerCategory, "straight" | "flush">;
  /** Odds to 1. A line that is missing is not offered. */
  readonly bonusOdds: Readonly<Partial<Record<BonusLine, number>>>;
  /** Whether the clock's fold gives the ante back when a casino's wallet has left the flop bet unanswered. */
  readonly returnsUnansweredAnte?: true;
}

export interface HoldemSettings extends Pick<HoldemRules, "antePaysFrom"> {
  seatIdleSeconds: number;
  currencies?: Readonly<Record<Currency, Limits>> | undefined;
}

export type Limits = Record<"minAnte" | "maxAnte" | "minBonus" | "maxBonus", number>;

export const DEFAULT_LIMITS: Readonly<Limits> = { minAnte: 200, maxAnte: 100_000, minBonus: 100, maxBonus: 2_500 };
export const MAX_SEATS = 6;
/** How long the deal waits for the seeds behind the hashes. */
export const REVEAL_SECONDS = 5;

/** A currency that the config does not list, or no longer does, has the defaults. */
export function limitsIn({ currencies }: Pick<HoldemSettings, "currencies">, currency: Currency): Limits {
  const { minAnte, maxAnte, minBonus, maxBonus } = currencies?.[currency] ?? DEFAULT_LIMITS;
  return { minAnte, maxAnte, minBonus, maxBonus };
}

const HEADS_UP_BONUS = {
  aces: 30,
  "ace-king-suited": 25,
  "ace-queen-or-jack-suited": 20,
  "ace-king-offsuit": 15,
  "high-pair": 10,
  "ace-queen-or-jack-offsuit": 5,
  "low-pair": 3,
} as const;
const MULTIPLAYER_BONUS = { "aces-both": 1000, ...HEADS_UP_BONUS } as const;

const MULTIPLAYER_V2 = { ruleSet: "multiplayer", bonusOdds: MULTIPLAYER_BONUS, returnsUnansweredAnte: true } as const;

/** Rounds name their version and replay under it for ever: add to this list, and never change an entry. */
export const HOLDEM_RULES: readonly HoldemRules[] = [
  { version: "heads-up-v1", ruleSet: "heads-up", antePaysFrom: "straight", bonusOdds: HEADS_UP_BONUS },
  { version: "multiplayer-v1", ruleSet: "multiplayer", antePaysFrom: "straight", bonusOdds: MULTIPLAYER_BONUS },
  { version: "heads-up-flush-v1", ruleSet: "heads-up", antePaysFrom: "flush", bonusOdds: HEADS_UP_BONUS },
  { version: "multiplayer-flush-v1", ruleSet: "multiplayer", antePaysFrom: "flush", bonusOdds: MULTIPLAYER_BONUS },
  { version: "multiplayer-v2", antePaysFrom: "straight", ...MULTIPLAYER_V2 },
  { version: "multiplayer-flush-v2", antePaysFrom: "flush", ...MULTIPLAYER_V2 },
];

export function holdemRules(version: string): HoldemRules {
  const rules = HOLDEM_RULES.find((candidate) => candidate.version === version);
  if (!rules) throw new RangeError(`This release does not know the Hold'em rules "${version}"`);
  return rules;
}

/** The version that new rounds use. */
export function currentHoldemRules(ruleSet: RuleSet, antePaysFrom: HoldemRules["antePaysFrom"]): HoldemRules {
  const rules = HOLDEM_RULES.findLast((each) => each.ruleSet === ruleSet && each.antePaysFrom === antePaysFrom);
  if (!rules) throw new RangeError(`No ${ruleSet} rules pay the ante from a ${antePaysFrom}`);
  return rules;
}
