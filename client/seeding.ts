import { randomId } from "./random.ts";
import { remember } from "./recent.ts";

/** Chooses the client seed for the deck behind a commitment. It must match `[A-Za-z0-9_-]{1,64}`. */
export type ChooseSeed = (commitment: string) => string;

/** One random seed for each deck, so that a command that is repeated under its key has the same body. */
export function randomSeeds(): ChooseSeed {
  const seeds = new Map<string, string>();
  return (commitment) => remember(seeds, commitment, seeds.get(commitment) ?? randomId());
}

/** A seed that is sent before any commitment was seen proves nothing, so none is. */
export function seeded(commitment: string | null, choose: ChooseSeed): { commitment?: string; clientSeed?: string } {
  return commitment === null ? {} : { commitment, clientSeed: choose(commitment) };
}
