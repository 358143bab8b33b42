import { hashedKey } from "../../store/tables.ts";
import type { LogHead } from "../log/index.ts";

/** Before the item `item` of the entry at `index`. */
export interface Position {
  index: number;
  item: number;
}

export const START: Position = { index: 0, item: 0 };

export const isBefore = (a: Position, b: Position): boolean =>
  a.index < b.index || (a.index === b.index && a.item < b.item);

const START_TEXT = "start";

function textOf({ keys }: LogHead, key: number, { index, item }: Position): string {
  const place = `${key}-${index}-${item}`;
  return `${place}-${hashedKey(keys[key]?.key ?? "", place).slice(0, 8)}`;
}

/** It names the log's key, so that it is refused by another log, and still means something after a new origin. */
export const cursorAt = (head: LogHead | undefined, position: Position): string =>
  head ? textOf(head, head.keys.length - 1, position) : START_TEXT;

/** Null if this log never gave the cursor. One from beyond what a restore kept goes on from where that ends. */
export function positionOf(head: LogHead | undefined, cursor = START_TEXT): Position | null {
  if (cursor === START_TEXT) return START;
  const [key = 0, index = 0, item = 0] = cursor.split("-", 3).map(Number);
  if (!head || textOf(head, key, { index, item }) !== cursor) return null;
  const kept = Math.min(...head.keys.slice(key + 1).map(({ from }) => from));
  return index < kept ? { index, item } : { index: kept, item: 0 };
}
