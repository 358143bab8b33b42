import { shuffle } from "../../domain/fairness/shuffle.ts";

export const cards = (text) => (text === "" ? [] : text.split(" "));

/** The same decks on every run. */
export const decks = (count, name) =>
  Array.from({ length: count }, (_, n) => shuffle("c0de".repeat(16), [`${name}-${n}`]));

/** Visits every set of `size` of the items, in one array that is used again. */
export function eachSubset(items, size, visit, chosen = [], from = 0) {
  if (chosen.length === size) return visit(chosen);
  for (let next = from; next < items.length; next++) {
    chosen.push(items[next]);
    eachSubset(items, size, visit, chosen, next + 1);
    chosen.pop();
  }
}

export const ALL_INDEXES = Array.from({ length: 52 }, (_, card) => card);
