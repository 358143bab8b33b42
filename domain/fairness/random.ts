// Draws of any size from a round's seeds. docs/auditing/fairness.md has the algorithm and its test vectors.
import { seededBytes } from "./shuffle.ts";

/** All the chance that a game has. The same seeds and the same calls always give the same results. */
export interface Random {
  /** A whole number from `min` to `max`, both included, each as likely as any other. */
  int(min: number, max: number): number;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** The items in a new list, in any order with the same chance. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

/** Six bytes, the most that a number holds exactly. */
const MAX_RANGE = 2 ** 48;
/** In one round. It ends a loop that would draw for ever. */
const MAX_DRAWS = 100_000;

export function seededRandom(serverSeed: string, clientSeeds: readonly string[]): Random {
  const nextByte = seededBytes(serverSeed, clientSeeds);
  let draws = 0;

  function below(count: number): number {
    if (++draws > MAX_DRAWS) throw new RangeError(`A round may draw at most ${MAX_DRAWS} numbers`);
    for (;;) {
      let [value, range] = [0, 1];
      for (; range < count; range *= 256) value = value * 256 + nextByte();
      // Without this, the low numbers would come up slightly more often.
      if (value < range - (range % count)) return value % count;
    }
  }

  function int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max < min || max - min >= MAX_RANGE)
      throw new RangeError(`random.int needs two whole numbers in order, under 2^48 apart, and got ${min} and ${max}`);
    return min + below(max - min + 1);
  }

  function pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("random.pick needs at least one item");
    return items[below(items.length)] as Item;
  }

  function shuffle<Item>(items: readonly Item[]): Item[] {
    const list = [...items];
    for (let count = list.length; count >= 2; count--) {
      const place = below(count);
      [list[place], list[count - 1]] = [list[count - 1] as Item, list[place] as Item];
    }
    return list;
  }

  return { int, pick, shuffle };
}
