import { toHex } from "../../hex.ts";
import type { HoldemRound } from "../../shapes.ts";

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
  return toHex(new Uint8Array(digest));
}
