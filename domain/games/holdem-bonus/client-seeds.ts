import { CLIENT_SEED_PATTERN, hashOfClientSeed } from "../../fairness/shuffle.ts";
import { type Refusal, refuse, refuseField } from "../../refusal.ts";
import { awaitsSeeds, type HoldemRound, isShared, owesSeed, type Seat, takesBets } from "./round.ts";
import type { RoundEventOf } from "./round-events.ts";

/** A client seed as a command brings it: in the open, or as a hash that hides it until betting has closed. */
export interface SentSeed {
  clientSeed?: string | undefined;
  seedHash?: string | undefined;
}

export function checkSentSeed(round: HoldemRound, { clientSeed, seedHash }: SentSeed): Refusal | null {
  if (seedHash === undefined) return null;
  if (clientSeed !== undefined) return refuseField("seedHash", "takes the place of clientSeed. Send only one of them");
  return isShared(round) ? null : refuseField("seedHash", "is for shared tables. Send a clientSeed here");
}

/** What a seat's event records of its seed. A command that brings none keeps the seat's earlier one. */
export function seedAfter(seat: Seat | undefined, sent: SentSeed): { clientSeed: string; seedHash?: string } {
  if (sent.clientSeed !== undefined) return { clientSeed: sent.clientSeed };
  const seedHash = sent.seedHash ?? seat?.seedHash;
  return seedHash ? { clientSeed: "", seedHash } : { clientSeed: seat?.clientSeed ?? "" };
}

/** The command's fields that lead to an event's. */
export const seedSentFor = ({ clientSeed, seedHash }: SentSeed): SentSeed =>
  seedHash === undefined ? { clientSeed } : { seedHash };

/** Null when the seed is already known, so that two tabs of one player can both send it. */
export function reveal(
  round: HoldemRound,
  seat: Seat | undefined,
  clientSeed: string,
): RoundEventOf<"seed-revealed"> | Refusal | null {
  if (!seat?.seedHash)
    return refuse("wrong-phase", "You have sent no seedHash in this round, so there is nothing to reveal.");
  if (takesBets(round))
    return refuse(
      "wrong-phase",
      "Betting is still open, so this seed is no longer secret. Send the hash of a new one.",
    );
  if (!CLIENT_SEED_PATTERN.test(clientSeed) || hashOfClientSeed(clientSeed) !== seat.seedHash)
    return refuseField("clientSeed", "is not the seed whose SHA-256 you sent as seedHash");
  if (!owesSeed(seat)) return null;
  if (awaitsSeeds(round)) return { type: "seed-revealed", seat: seat.seat, clientSeed };
  return round.withheld.includes(seat.seat)
    ? refuse("timed-out", "The seed came too late. The round is cancelled, and every stake goes back.")
    : refuse("wrong-phase", `This round is ${round.status}, and needs no seed any more.`);
}

/** The reveals that these seeds make, in the order of the seats. */
export function revealsAmong(round: HoldemRound, seeds: readonly string[]): RoundEventOf<"seed-revealed">[] {
  return round.seats.filter(owesSeed).flatMap(({ seat, seedHash }) => {
    const clientSeed = seeds.find((seed) => hashOfClientSeed(seed) === seedHash);
    return clientSeed === undefined ? [] : { type: "seed-revealed", seat, clientSeed };
  });
}
