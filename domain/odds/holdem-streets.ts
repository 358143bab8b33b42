import { type Board, pairOf, pairsOf } from "./holdem-board.ts";
import { categoryIn, DEALER_HANDS, lossesIn, showdownsOn, winsIn } from "./holdem-showdowns.ts";

/** Showdowns still possible when four, and when three, board cards are out. */
export const AFTER_TURN = 46 * DEALER_HANDS;
export const AFTER_FLOP = 47 * AFTER_TURN;

/** The counts in one tally of showdowns, in their order. */
export const WINS = 0;
export const BIG_WINS = 1;
export const LOSSES = 2;
export const ALL = 3;
export const TALLY = 4;

/** A flop has three tallies for each pair of kinds: all showdowns, and those after each strategy's river bet. */
export const EVERY_RIVER = 0;
export const BEST_RIVER_BETS = TALLY;
export const OVER_HALF_RIVER_BETS = 2 * TALLY;
export const FLOP_ROW = 3 * TALLY;

export const bestPlayBets = (wins: number, losses: number): boolean => wins > losses;
export const overHalfBets = (wins: number, all: number): boolean => 2 * wins > all;

/** One kind of card that can come next, and what it makes of the board. */
interface Outlook<Table> {
  kind: number;
  copies: number;
  /** What each of the board's kinds is on the larger board. */
  kinds: number[];
  table: Table;
}

function outlooks<Table>(board: Board, tableOf: (larger: Board) => Table): Outlook<Table>[] {
  const unseen = board.unseen();
  const found: Outlook<Table>[] = [];
  unseen.forEach((cards, kind) => {
    if (cards.length === 0) return;
    const larger = board.with(cards[0] as number);
    const kinds = unseen.map((others) => (others.length > 0 ? larger.kindOf(others[0] as number) : 0));
    found.push({ kind, copies: cards.length, kinds, table: tableOf(larger) });
  });
  return found;
}

function remembered<Table>(tableOf: (board: Board) => Table): (board: Board) => Table {
  const tables = new Map<number, Table>();
  return (board) => {
    let table = tables.get(board.key);
    if (table === undefined) {
      table = tableOf(board);
      tables.set(board.key, table);
    }
    return table;
  };
}

function addRiver(tallies: Uint16Array, { kind, copies, kinds, table }: Outlook<Int32Array>, bigFrom: number): void {
  for (let a = 0, at = 0; a < kinds.length; a++) {
    const first = kinds[a] as number;
    const left = a === kind ? copies - 1 : copies;
    for (let b = 0; b <= a; b++, at += 3) {
      const ways = b === kind ? left - 1 : left;
      const showdown = table[pairOf(first, kinds[b] as number)] as number;
      const wins = ways * winsIn(showdown);
      tallies[at + WINS] = (tallies[at + WINS] as number) + wins;
      if (categoryIn(showdown) >= bigFrom) tallies[at + BIG_WINS] = (tallies[at + BIG_WINS] as number) + wins;
      tallies[at + LOSSES] = (tallies[at + LOSSES] as number) + ways * lossesIn(showdown);
    }
  }
}

function add(tallies: Int32Array, at: number, ways: number, wins: number, bigWins: number, losses: number): void {
  tallies[at + WINS] = (tallies[at + WINS] as number) + ways * wins;
  tallies[at + BIG_WINS] = (tallies[at + BIG_WINS] as number) + ways * bigWins;
  tallies[at + LOSSES] = (tallies[at + LOSSES] as number) + ways * losses;
  tallies[at + ALL] = (tallies[at + ALL] as number) + ways * AFTER_TURN;
}

function addTurn(tallies: Int32Array, { kind, copies, kinds, table }: Outlook<Uint16Array>): void {
  for (let a = 0, at = 0; a < kinds.length; a++) {
    const first = kinds[a] as number;
    const left = a === kind ? copies - 1 : copies;
    for (let b = 0; b <= a; b++, at += FLOP_ROW) {
      const ways = b === kind ? left - 1 : left;
      const from = 3 * pairOf(first, kinds[b] as number);
      const wins = table[from + WINS] as number;
      const bigWins = table[from + BIG_WINS] as number;
      const losses = table[from + LOSSES] as number;
      add(tallies, at + EVERY_RIVER, ways, wins, bigWins, losses);
      if (bestPlayBets(wins, losses)) add(tallies, at + BEST_RIVER_BETS, ways, wins, bigWins, losses);
      if (overHalfBets(wins, AFTER_TURN)) add(tallies, at + OVER_HALF_RIVER_BETS, ways, wins, bigWins, losses);
    }
  }
}

/**
 * Makes a function that tallies, for every pair of kinds on a flop, all turns, rivers and dealer hands. The rows of
 * pairs that the deck cannot supply mean nothing. It keeps every larger board that it has met, about 100 MB in the end.
 */
export function flopTallier(bigWinFrom: number): (flop: Board) => Int32Array {
  const afterRiver = remembered(showdownsOn);
  const afterTurn = remembered((board) => {
    const tallies = new Uint16Array(3 * pairsOf(board.kinds));
    for (const river of outlooks(board, afterRiver)) addRiver(tallies, river, bigWinFrom);
    return tallies;
  });
  return (flop) => {
    const tallies = new Int32Array(FLOP_ROW * pairsOf(flop.kinds));
    for (const turn of outlooks(flop, afterTurn)) addTurn(tallies, turn);
    return tallies;
  };
}
