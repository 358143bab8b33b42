import { useState } from "preact/hooks";
import type { GameScene, PackageListing } from "../../../client/index.ts";
import { useSession } from "../../play/session.ts";

/** In smallest stakes. */
const CHIPS = [1, 5, 10, 25, 100, 500];

export interface StakeChoice {
  amount: number;
  chips: number[];
  add(chip: number): void;
  /** Goes back to the smallest stake. */
  clear(): void;
}

/** The largest opening stake whose round stays within a casino's `maxRoundStake`. */
export function largestStake(
  { minStake, maxStake, stakeStep }: Omit<GameScene["table"], "version" | "nextCommitment">,
  { maxStaked }: PackageListing,
  cap: number | null,
): number {
  const room = stakeStep * Math.floor((cap ?? Infinity) / maxStaked / stakeStep);
  return Math.max(minStake, Math.min(maxStake, room));
}

/** The last round's stake stands until a chip is pressed. The first chip replaces it, and further ones add to it. */
export function useStake({ table, lastRound }: GameScene, listing: PackageListing): StakeChoice {
  const { minStake } = table;
  const maxStake = largestStake(table, listing, useSession().games.maxRoundStake);
  const after = lastRound?.id;
  const [choice, setChoice] = useState<{ after: typeof after; placed: number } | null>(null);
  const placed = choice && choice.after === after ? choice.placed : null;
  const ownStake = lastRound && !lastRound.freeRound ? lastRound.stake : 0;
  return {
    amount: Math.min(maxStake, Math.max(minStake, placed ?? ownStake)),
    chips: CHIPS.map((count) => count * minStake).filter((chip) => chip <= maxStake),
    add: (chip) => setChoice({ after, placed: (placed ?? 0) + chip }),
    clear: () => setChoice({ after, placed: 0 }),
  };
}
