import { randomId } from "./random.ts";
import { remember } from "./recent.ts";
import type { HoldemRound } from "./shapes.ts";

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

/** With these, a shared table gets only a seed's hash until betting has closed. */
export interface HideSeeds {
  /** Gets the round as it was fixed, before the seed is revealed. Its evidence must later agree with that. */
  keep(round: HoldemRound): void;
  /** The seed that was chosen for a commitment, if this client chose one. The default asks `chooseSeed`. */
  chosenFor?(commitment: string): string | undefined;
  /** A seed's SHA-256 in hex. The default needs `crypto.subtle`, which a page lacks unless it is secure or on localhost. */
  hash?(seed: string): string | Promise<string>;
}

export async function hashSeed({ hash }: HideSeeds, seed: string): Promise<string> {
  if (hash) return hash(seed);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(seed));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
