import { randomId } from "./random.ts";

/** Chooses the client seed for the deck behind a commitment. It must match `[A-Za-z0-9_-]{1,64}`. */
export type ChooseSeed = (commitment: string) => string;

const REMEMBERED_SEEDS = 32;

/** One random seed for each deck, so that a command that is repeated under its key has the same body. */
export function randomSeeds(): ChooseSeed {
  const seeds = new Map<string, string>();
  return (commitment) => {
    const seed = seeds.get(commitment) ?? randomId();
    seeds.set(commitment, seed);
    for (const oldest of [...seeds.keys()].slice(0, -REMEMBERED_SEEDS)) seeds.delete(oldest);
    return seed;
  };
}

/** A seed that is sent before any commitment was seen proves nothing, so none is. */
export function seeded(commitment: string | null, choose: ChooseSeed): { commitment?: string; clientSeed?: string } {
  return commitment === null ? {} : { commitment, clientSeed: choose(commitment) };
}
