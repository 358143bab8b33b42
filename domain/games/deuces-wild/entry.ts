import * as z from "zod";
import { present } from "../../invariant.ts";
import { type Currency, stakeSize } from "../../money.ts";
import { headlineFigures } from "../../odds/schema.ts";
import { refuse } from "../../refusal.ts";
import { upToAYear } from "../../round.ts";
import type { GameEntry } from "../entry.ts";
import { DEUCES_WILD_CATEGORIES } from "./category.ts";
import { deucesWildGame } from "./game.ts";
import { narrate } from "./narrate.ts";
import { adviseHold } from "./odds/advice.ts";
import { deucesWildFigures } from "./odds/figures.ts";
import { payTables } from "./pay-tables.ts";
import type { Hand, HandEvent } from "./round.ts";
import {
  COIN_VALUES,
  coinsWon,
  coinValuesIn,
  currentVersion,
  DEFAULT_PAY_TABLE,
  DEUCES_WILD_RULES,
  type DeucesWildSettings,
  deucesWildRules,
  MAX_COINS,
} from "./rules.ts";
import { type HandView, handView } from "./view.ts";

const COINS = Array.from({ length: MAX_COINS }, (_, index) => index + 1);

const catalogueEntry = z.object({
  rulesVersion: z.string(),
  coinValues: z.array(z.int()),
  maxCoins: z.int(),
  /** `pays` has the coins won in all, for a bet of one to five coins. */
  payTable: z.array(z.object({ category: z.enum(DEUCES_WILD_CATEGORIES), pays: z.array(z.int()) })),
  returns: z.array(headlineFigures.extend({ coins: z.int() })),
});

const versionIn = (settings: DeucesWildSettings): string => present(currentVersion(settings), "the pay table");

function describe(settings: DeucesWildSettings, currency: Currency): z.infer<typeof catalogueEntry> {
  const rulesVersion = versionIn(settings);
  return {
    rulesVersion,
    coinValues: [...coinValuesIn(settings, currency)],
    maxCoins: MAX_COINS,
    payTable: DEUCES_WILD_CATEGORIES.slice(0, -1).map((category) => ({
      category,
      pays: COINS.map((coins) => coinsWon(deucesWildRules(rulesVersion), category, coins)),
    })),
    returns: COINS.map((coins) => ({ coins, ...deucesWildFigures(rulesVersion, coins) })),
  };
}

export const deucesWild = Object.assign(deucesWildGame, {
  name: "Deuces Wild",
  genre: "video-poker" as const,
  settings: z.object({
    machineIdleSeconds: upToAYear.default(900).describe("How long an unused machine keeps its coins"),
    payTable: z.string().default(DEFAULT_PAY_TABLE).describe("The Deuces Wild pay table for new hands"),
    payTables: payTables.default({}).describe("Deuces Wild pay tables of your own, by name"),
  }),
  stakes: z.object({
    coinValues: z
      .array(stakeSize)
      .min(1)
      .max(8)
      .transform((values) => [...new Set(values)].sort((a, b) => a - b))
      .default([...COIN_VALUES])
      .describe("Up to eight values of a Deuces Wild coin"),
  }),
  payTable: {
    setting: "payTable",
    choices: ({ payTables = {} }) => [...DEUCES_WILD_RULES.map(({ version }) => version), ...Object.keys(payTables)],
    returns: (settings) => COINS.map((coins) => deucesWildFigures(versionIn(settings), coins).return),
  },
  catalogue: { schema: catalogueEntry, describe, clocks: ["machineIdleSeconds"] as const },
  theory({ rulesVersion, coins }) {
    const figures = deucesWildFigures(rulesVersion, coins ?? 0);
    return { ...figures, most: figures.topPay, least: 0 };
  },
  offers(settings) {
    // The games report asks about past choices too, of which one may have left `payTables`.
    const rulesVersion = currentVersion(settings);
    return rulesVersion ? [{ rulesVersion, return: deucesWildFigures(rulesVersion, MAX_COINS).return }] : [];
  },
  advise: (hand) =>
    hand.status === "playing"
      ? adviseHold(deucesWildRules(hand.rulesVersion), hand.dealt, hand.coins)
      : refuse("wrong-phase", `This hand is ${hand.status}, and there is nothing left to choose.`),
  recordOf: ({ coinValue, coins, dealt, held }) => ({ coinValue, coins, dealt, held }),
  roundView: handView(),
  evidenceFields: [{ "": "coinValue coins dealt held cards category staked paid" }],
  seatsOf: (hand) => [{ ...hand, seat: 1 }],
  narrate,
} satisfies GameEntry<DeucesWildSettings, HandView, HandEvent, Hand>);
