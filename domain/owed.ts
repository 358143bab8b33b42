import type { Parsed } from "./on-first-use.ts";
import type { owedView } from "./owed-view.ts";

/** Money that our books have moved, and that a casino's wallet has yet to confirm. */
export type Owed = Parsed<typeof owedView>;

/** A bet that was never played counts for nothing, since the casino may never have taken it. */
const SIGNS: Record<Owed["type"], number> = { win: 1, refund: 1, "voided-win": -1, "unplayed-bet": 0 };

/** What the player will have gained once it is all confirmed. After a void, that can be below zero. */
export const netOwed = (owed: readonly Owed[] = []): number =>
  owed.reduce((sum, { type, amount }) => sum + SIGNS[type] * amount, 0);
