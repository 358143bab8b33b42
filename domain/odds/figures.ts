import type { BonusFigures } from "./bonus-return.ts";
import type { DeucesWildFigures } from "./deuces-wild-return.ts";
import stored from "./figures.generated.json" with { type: "json" };
import type { MainGameFigures, StrategyFigures } from "./holdem-return.ts";

export type { BonusFigures, DeucesWildFigures };

interface StoredMainGame extends Omit<MainGameFigures, "overHalf"> {
  overHalf: Omit<StrategyFigures, "startingHands">;
}

export interface HoldemFigures extends StoredMainGame {
  bonus: BonusFigures;
}

/** Figures that several cases share are stored once. */
type Shelf<Figures> = readonly { cases: readonly string[]; figures: Figures }[];

function find<Figures>(shelf: Shelf<Figures>, name: string): Figures {
  const entry = shelf.find(({ cases }) => cases.includes(name));
  if (!entry)
    throw new RangeError(`No figures are stored for "${name}". A new version needs: node scripts/figures.mjs`);
  return entry.figures;
}

export function deucesWildFigures(version: string, coins: number): DeucesWildFigures {
  return find<DeucesWildFigures>(stored.deucesWild, `${version}/${coins}`);
}

export function holdemFigures(version: string): HoldemFigures {
  return { ...find<StoredMainGame>(stored.holdem, version), bonus: find<BonusFigures>(stored.bonus, version) };
}
