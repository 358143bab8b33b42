import type { Card } from "../cards/card.ts";
import { handIndexes } from "../cards/hand-indexes.ts";
import { strengthOfSeven } from "../cards/seven-cards.ts";
import { categoryIndexOf } from "../cards/strength.ts";
import type { HoldemRules } from "../holdem/rules.ts";
import { holdemFigures } from "./figures.ts";
import { Board } from "./holdem-board.ts";
import { betsInAntes, bigWinFrom, ENDINGS, netOfFolding, netsOf, type Showdowns } from "./holdem-stakes.ts";
import { startingHandName, startingHandOf } from "./starting-hands.ts";

export interface HoldemChoice {
  action: "bet" | "check" | "fold";
  /** The expected net result of the main game in antes, with best play afterwards. */
  value: number;
}

type Hole = readonly [number, number];

/** The cards left once the player's are out, by kind. One card of a kind stands for them all. */
const kindsLeft = (board: Board, hole: Hole): number[][] =>
  board
    .unseen()
    .map((kind) => kind.filter((card) => card !== hole[0] && card !== hole[1]))
    .filter((kind) => kind.length > 0);

function showDown(rules: HoldemRules, hole: Hole, board: Board): Showdowns {
  const [c, d, e, f, g] = board.cards as [number, number, number, number, number];
  const own = strengthOfSeven(hole[0], hole[1], c, d, e, f, g);
  const kinds = kindsLeft(board, hole);
  let [wins, pushes, losses] = [0, 0, 0];
  for (let a = 0; a < kinds.length; a++) {
    const first = kinds[a] as number[];
    for (let b = 0; b <= a; b++) {
      const second = kinds[b] as number[];
      const hands = a === b ? (first.length * (first.length - 1)) >> 1 : first.length * second.length;
      if (hands === 0) continue;
      const dealer = strengthOfSeven(first[0] as number, second[second.length - 1] as number, c, d, e, f, g);
      if (own > dealer) wins += hands;
      else if (own < dealer) losses += hands;
      else pushes += hands;
    }
  }
  const big = categoryIndexOf(own) >= bigWinFrom(rules);
  return { bigWins: big ? wins : 0, smallWins: big ? 0 : wins, pushes, losses };
}

/** `known` keeps the full boards met so far: from the flop, each is reached in several ways. */
function showdownsAfterTurn(
  rules: HoldemRules,
  hole: Hole,
  board: Board,
  known = new Map<string, Showdowns>(),
): Showdowns {
  const tally = { bigWins: 0, smallWins: 0, pushes: 0, losses: 0 };
  for (const rivers of kindsLeft(board, hole)) {
    const full = board.with(rivers[0] as number);
    const key = `${full.key} ${full.kindOf(hole[0])} ${full.kindOf(hole[1])}`;
    const showdowns = known.get(key) ?? showDown(rules, hole, full);
    known.set(key, showdowns);
    for (const ending of ENDINGS) tally[ending] += rivers.length * showdowns[ending];
  }
  return tally;
}

const countOf = (tally: Showdowns): number => ENDINGS.reduce((sum, ending) => sum + tally[ending], 0);

/** A whole number of antes, so that equal choices compare as equal. */
function netOver(rules: HoldemRules, tally: Showdowns, turn: boolean, river: boolean): number {
  const nets = netsOf(rules, betsInAntes(turn, river));
  return ENDINGS.reduce((sum, ending) => sum + tally[ending] * nets[ending], 0);
}

function beforeFlop(rules: HoldemRules, hole: Hole): HoldemChoice[] {
  const { startingHands } = holdemFigures(rules.version);
  return [
    { action: "fold", value: netOfFolding(rules) },
    { action: "bet", value: startingHands[startingHandName(startingHandOf(...hole))] as number },
  ];
}

function beforeTurn(rules: HoldemRules, hole: Hole, flop: Board): HoldemChoice[] {
  let [check, bet, showdowns] = [0, 0, 0];
  const known = new Map<string, Showdowns>();
  for (const turns of kindsLeft(flop, hole)) {
    const copies = turns.length;
    const tally = showdownsAfterTurn(rules, hole, flop.with(turns[0] as number), known);
    const best = (turn: boolean): number =>
      Math.max(netOver(rules, tally, turn, false), netOver(rules, tally, turn, true));
    check += copies * best(false);
    bet += copies * best(true);
    showdowns += copies * countOf(tally);
  }
  return [
    { action: "check", value: check / showdowns },
    { action: "bet", value: bet / showdowns },
  ];
}

function beforeRiver(rules: HoldemRules, hole: Hole, board: Board, turn: boolean): HoldemChoice[] {
  const tally = showdownsAfterTurn(rules, hole, board);
  return [
    { action: "check", value: netOver(rules, tally, turn, false) / countOf(tally) },
    { action: "bet", value: netOver(rules, tally, turn, true) / countOf(tally) },
  ];
}

/**
 * The exact value of each choice, best first, from the player's own cards and a board of 0, 3 or 4 cards: the flop,
 * turn or river decision. Of two equal choices, the one that stakes less comes first.
 */
export function adviseHoldem(
  rules: HoldemRules,
  hole: readonly [Card, Card],
  board: readonly Card[],
  placed: { turn: boolean } = { turn: false },
): HoldemChoice[] {
  const cards = [...hole, ...board];
  if (hole.length !== 2 || ![0, 3, 4].includes(board.length)) {
    throw new RangeError(
      `A decision needs 2 hole cards and a board of 0, 3 or 4: 2, 5 or 6 cards, not ${cards.length}`,
    );
  }
  const indexes = handIndexes(cards, 2, 6);
  const own = indexes.slice(0, 2) as [number, number];
  const shown = indexes.slice(2).sort((a, b) => a - b);
  const choices =
    board.length === 0
      ? beforeFlop(rules, own)
      : board.length === 3
        ? beforeTurn(rules, own, new Board(shown))
        : beforeRiver(rules, own, new Board(shown), placed.turn);
  return choices.sort((a, b) => b.value - a.value);
}
