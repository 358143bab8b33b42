import { type Card, RANKS } from "../../../domain/cards/card.ts";
import { adviseHoldem } from "../../../domain/games/holdem-bonus/odds/advice.ts";
import { bonusReturn } from "../../../domain/games/holdem-bonus/odds/bonus-return.ts";
import { holdemReturn, type StrategyFigures } from "../../../domain/games/holdem-bonus/odds/return.ts";
import { startingHandName } from "../../../domain/games/holdem-bonus/odds/starting-hands.ts";
import {
  currentHoldemRules,
  HOLDEM_RULES,
  type HoldemRules,
  RULE_SETS,
} from "../../../domain/games/holdem-bonus/rules.ts";
import { misused } from "../../exit.ts";
import { grouped, percent } from "../../output/format.ts";
import { columns, paragraphs, print } from "../../output/print.ts";
import type { OddsOptions, Simulation } from "../game.ts";
import { chanceCells, returnLines, rulesNamed } from "../odds.ts";

function chosenRules({ rules = "heads-up" }: OddsOptions): HoldemRules {
  const ruleSet = RULE_SETS.find((name) => name === rules);
  return ruleSet ? currentHoldemRules(ruleSet, "straight") : rulesNamed(HOLDEM_RULES, rules, ...RULE_SETS);
}

function bonusRtp(options: OddsOptions): void {
  const rules = chosenRules(options);
  const figures = bonusReturn(rules);
  const pays: Partial<Record<string, number>> = rules.bonusOdds;
  const rows = Object.entries(figures.frequencies).map(([line, chance]) => [
    line,
    pays[line] ? `${pays[line]} to 1` : "",
    ...chanceCells(chance),
  ]);
  const table = columns([["Hole cards", "Pays", "Frequency", "One in"], ...rows]);
  print(options.json, { game: "bonus", rulesVersion: rules.version, ...figures }, () =>
    paragraphs(`Hold'em bonus bet, ${rules.version}`, returnLines(figures), table),
  );
}

function chart({ startingHands }: StrategyFigures): string[] {
  const ranks = RANKS.map((letter, rank) => ({ letter, rank })).reverse();
  const value = (row: number, column: number): string =>
    startingHands[startingHandName(13 * row + column)]?.toFixed(2) ?? "";
  return columns([
    ["", ...ranks.map(({ letter }) => letter)],
    ...ranks.map((row) => [row.letter, ...ranks.map((column) => value(row.rank, column.rank))]),
  ]);
}

function mainRtp(options: OddsOptions): void {
  const rules = chosenRules(options);
  const figures = holdemReturn(rules);
  const strategies = [figures, figures.overHalf];
  const table = columns([
    ["", "Best play", "Bet when over 50% to win"],
    ["Return on the ante", ...strategies.map((strategy) => percent(strategy.return))],
    ["House edge on the ante", ...strategies.map((strategy) => percent(1 - strategy.return, 7))],
    ["Return on all stakes", ...strategies.map((strategy) => percent(strategy.returnOnStaked))],
    ["Average stake in antes", ...strategies.map((strategy) => strategy.averageStake.toFixed(6))],
    ["Variance", ...strategies.map((strategy) => strategy.variance.toFixed(6))],
    ["Fold", ...strategies.map((strategy) => strategy.folds.join(" "))],
  ]);
  const title = `Texas Hold'em Bonus main game, ${rules.version}, over ${grouped(figures.deals)} deals`;
  const legend = "What playing each hand is worth in antes, suited above the diagonal. Folding is worth -1.";
  const result = { game: "holdem-bonus", rulesVersion: rules.version, ...figures };
  print(options.json, result, () => paragraphs(title, table, legend, chart(figures)));
}

const rtp = (options: OddsOptions, bet: string): void => (bet === "bonus" ? bonusRtp : mainRtp)(options);

function advise({ turnBet = false, ...options }: OddsOptions & { turnBet?: boolean }, cards: Card[]): void {
  const rules = chosenRules(options);
  const [hole, board] = [cards.slice(0, 2) as [Card, Card], cards.slice(2)];
  const choices = adviseHoldem(rules, hole, board, { turn: turnBet });
  const street = board.length === 0 ? "flop" : board.length === 3 ? "turn" : "river";
  if (turnBet && street !== "river") throw misused("--turn-bet is for the river decision, with 4 board cards");
  const title = `The ${street} bet, holding ${hole.join(" ")}${board.length > 0 ? ` on ${board.join(" ")}` : ""}`;
  const rows = choices.map(({ action, value }) => [action, (value < 0 ? "" : "+") + value.toFixed(6)]);
  const result = { game: "holdem-bonus", rulesVersion: rules.version, street, cards: hole, board, choices };
  print(options.json, result, () => paragraphs(title, columns([["Choice", "Net result in antes"], ...rows])));
}

async function simulation(options: OddsOptions, seed: string): Promise<Simulation> {
  const rules = chosenRules(options);
  if (rules.ruleSet !== "heads-up") throw misused("The simulated player sits alone. Choose heads-up rules");
  const { simulateHoldem } = await import("../../../domain/games/holdem-bonus/self-play.ts");
  return { terms: { rulesVersion: rules.version }, playRound: simulateHoldem(rules, seed) };
}

export const odds = { rtp, advise, simulation };
