import type { Card } from "../../../domain/cards/card.ts";
import { adviseHold } from "../../../domain/games/deuces-wild/odds/advice.ts";
import { paysPerCoin } from "../../../domain/games/deuces-wild/odds/holds.ts";
import { lineOutOfOrder, parsePayTable } from "../../../domain/games/deuces-wild/odds/pay-table.ts";
import { deucesWildReturn } from "../../../domain/games/deuces-wild/odds/return.ts";
import {
  DEFAULT_PAY_TABLE,
  DEUCES_WILD_RULES,
  type DeucesWildRules,
  MAX_COINS,
} from "../../../domain/games/deuces-wild/rules.ts";
import { refusingBadInput } from "../../exit.ts";
import { counted, percent } from "../../output/format.ts";
import { columns, paragraphs, print } from "../../output/print.ts";
import type { OddsOptions, Simulation } from "../game.ts";
import { chanceCells, returnLines, rulesNamed } from "../odds.ts";

type Options = OddsOptions & { pays?: string; coins?: number };

function chosenRules({ rules = DEFAULT_PAY_TABLE, pays }: Options): DeucesWildRules {
  if (pays === undefined) return rulesNamed(DEUCES_WILD_RULES, rules);
  const table = refusingBadInput(() => parsePayTable(pays), "--pays: ");
  const line = lineOutOfOrder(table);
  if (line) console.error(`croupier: ${line} pays more than the line above it. A hand is paid by its highest line.`);
  return table;
}

function rtp({ coins = MAX_COINS, ...options }: Options): void {
  const rules = chosenRules(options);
  const pays = paysPerCoin(rules, coins);
  const figures = deucesWildReturn(rules, coins);
  const rows = Object.entries(figures.frequencies).map(([category, chance], line) => {
    const pay = pays[line] ?? 0;
    return [category, String(pay), ...chanceCells(chance), percent(pay * chance)];
  });
  const result = { game: "deuces-wild", rulesVersion: rules.version, coins, pays: pays.slice(0, -1), ...figures };
  const title = `Deuces Wild, ${rules.version}, ${counted(coins, "coin")}, best play`;
  const table = columns([["Hand", "Pays", "Frequency", "One in", "Return"], ...rows]);
  print(options.json, result, () => paragraphs(title, returnLines(figures), table));
}

function advise({ coins = MAX_COINS, ...options }: Options, cards: Card[]): void {
  const rules = chosenRules(options);
  const choices = adviseHold(rules, cards, coins);
  const rows = choices.map(({ positions, value }) => [
    cards.map((card, position) => (positions.includes(position) ? card : "--")).join(" "),
    value.toFixed(6),
  ]);
  const result = { game: "deuces-wild", rulesVersion: rules.version, coins, cards, choices };
  print(options.json, result, () => columns([["Hold", "Coins paid per coin"], ...rows]));
}

async function simulation({ coins = MAX_COINS, ...options }: Options, seed: string): Promise<Simulation> {
  const rules = chosenRules(options);
  const { simulateDeucesWild } = await import("../../../domain/games/deuces-wild/self-play.ts");
  return { terms: { rulesVersion: rules.version, coins }, playRound: simulateDeucesWild(rules, coins, seed) };
}

export const odds = { rtp, advise, simulation };
