import * as z from "zod";
import { type Currency, stakeSize } from "../../money.ts";
import { headlineFigures } from "../../odds/figures.ts";
import { refuse } from "../../refusal.ts";
import { upToAYear } from "../../round.ts";
import type { GameEntry } from "../entry.ts";
import { DEUCES_WILD_CATEGORIES } from "./category.ts";
import { deucesWildGame } from "./game.ts";
import { narrate } from "./narrate.ts";
import { adviseHold } from "./odds/advice.ts";
import { deucesWildFigures } from "./odds/figures.ts";
import type { Hand, HandEvent } from "./round.ts";
import {
  COIN_VALUES,
  coinsWon,
  coinValuesIn,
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

const describe = (
  { payTable, currencies }: DeucesWildSettings,
  currency: Currency,
): z.infer<typeof catalogueEntry> => ({
  rulesVersion: payTable,
  coinValues: [...coinValuesIn({ currencies }, currency)],
  maxCoins: MAX_COINS,
  payTable: DEUCES_WILD_CATEGORIES.slice(0, -1).map((category) => ({
    category,
    pays: COINS.map((coins) => coinsWon(deucesWildRules(payTable), category, coins)),
  })),
  returns: COINS.map((coins) => ({ coins, ...deucesWildFigures(payTable, coins) })),
});

export const deucesWild = Object.assign(deucesWildGame, {
  name: "Deuces Wild",
  genre: "video-poker" as const,
  settings: z.object({
    machineIdleSeconds: upToAYear.default(900),
    payTable: z.enum(DEUCES_WILD_RULES.map(({ version }) => version)).default(DEFAULT_PAY_TABLE),
  }),
  stakes: z.object({
    coinValues: z
      .array(stakeSize)
      .min(1)
      .max(8)
      .transform((values) => [...new Set(values)].sort((a, b) => a - b))
      .default([...COIN_VALUES]),
  }),
  payTable: {
    setting: "payTable",
    returns: ({ payTable }) => COINS.map((coins) => deucesWildFigures(payTable, coins).return),
  },
  catalogue: { schema: catalogueEntry, describe, clocks: ["machineIdleSeconds"] as const },
  theory({ rulesVersion, coins }) {
    const figures = deucesWildFigures(rulesVersion, coins ?? 0);
    return { ...figures, most: figures.topPay, least: 0 };
  },
  offers: ({ payTable }) => [{ rulesVersion: payTable, return: deucesWildFigures(payTable, MAX_COINS).return }],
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
