import { countRanks } from "../cards/strength.ts";

export function choose(n: number, k: number): number {
  let ways = 1;
  for (let taken = 0; taken < k; taken++) ways = (ways * (n - taken)) / (taken + 1);
  return Math.abs(ways);
}

/** The `cardIndex` of every card but these, rising. */
export function cardsOtherThan(cards: readonly number[]): number[] {
  const others: number[] = [];
  for (let card = 0; card < 52; card++) if (!cards.includes(card)) others.push(card);
  return others;
}

const RANK_STEPS = Int32Array.from({ length: 5 * 13 }, (_, at) => {
  const place = Math.floor(at / 13);
  return choose((at % 13) + place, place + 1);
});

/** Added up over up to five rising cards, these number the ways that their ranks can fall, from 0 and with no gaps. */
export const rankStep = (card: number, place: number): number => RANK_STEPS[13 * place + (card >> 2)] as number;

/**
 * Visits one of each group of `size`-card sets that differ only by a renaming of suits, with the size of its group.
 * The cards come in rising order, in an array that is used again.
 */
export function eachUpToSuits(size: number, visit: (cards: readonly number[], ways: number) => void): void {
  const rankSets: number[][] = Array.from({ length: size + 1 }, () => []);
  for (let ranks = 0; ranks < 1 << 13; ranks++) rankSets[countRanks(ranks)]?.push(ranks);
  const cards = new Array<number>(size).fill(0);
  const suits = [0, 0, 0, 0];

  const emit = (ways: number): void => {
    let place = 0;
    const ranks = (suits[0] as number) | (suits[1] as number) | (suits[2] as number) | (suits[3] as number);
    for (let rest = ranks; rest !== 0; rest &= rest - 1) {
      const rank = 31 - Math.clz32(rest & -rest);
      for (let suit = 0; suit < 4; suit++) if (((suits[suit] as number) >> rank) & 1) cards[place++] = 4 * rank + suit;
    }
    visit(cards, ways);
  };

  // Suits are filled longest first, then by falling rank set. Swapping equal suits makes no new set of cards.
  const fill = (suit: number, left: number, longest: number, equals: number, ways: number): void => {
    const before = suits[suit - 1] ?? Number.POSITIVE_INFINITY;
    for (let length = Math.min(left, longest); length * (4 - suit) >= left && length >= 0; length--) {
      for (const ranks of rankSets[length] as number[]) {
        if (length === longest && ranks > before) break;
        const run = ranks === before ? equals + 1 : 1;
        suits[suit] = ranks;
        if (suit === 3) emit(ways / run);
        else fill(suit + 1, left - length, length, run, ways / run);
      }
    }
  };
  fill(0, size, size, 0, 24);
}
