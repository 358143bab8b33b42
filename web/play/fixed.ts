import type { HideSeeds, HoldemRound } from "../../client/index.ts";
import { hashOfClientSeed } from "../../domain/fairness/shuffle.ts";
import { stored } from "../page/storage.ts";
import { seedRecords } from "./seeds.ts";

/** A shared table as this browser saw it when betting had closed, before it revealed its seed. */
export interface Fixed {
  roundId: string;
  commitment: string;
  /** Of the round's latest commit then. */
  hash: string;
  /** A seed that came in the open is kept as its hash too. */
  seats: { seat: number; ante: number; bonus: number; seedHash: string }[];
}

export type Shown = Pick<HoldemRound, "id" | "seats" | "fairness">;

const KEPT_ROUNDS = 200;
const storage = stored("localStorage", "fixed");

function records(): Fixed[] {
  try {
    return JSON.parse(storage.get() ?? "[]");
  } catch {
    return [];
  }
}

/** Either half finds the record, so that a server which changed the other half is caught. */
export const fixedFor = ({ id, fairness }: Pick<Shown, "id" | "fairness">): Fixed | undefined =>
  records().find(({ roundId, commitment }) => roundId === id || commitment === fairness.commitment);

/** The first record stays. Once the seed is out, the server could fix the table again to suit it. */
function keep(round: HoldemRound): void {
  if (fixedFor(round)) return;
  const { commitment, clientSeeds } = round.fairness;
  const seats = round.seats.map(({ seat, bets: { ante, bonus }, seedHash }, place) => ({
    seat,
    ante,
    bonus,
    seedHash: seedHash ?? hashOfClientSeed(clientSeeds[place] ?? ""),
  }));
  const fixed: Fixed = { roundId: round.id, commitment, hash: round.hash, seats };
  storage.set(JSON.stringify([fixed, ...records()].slice(0, KEPT_ROUNDS)));
}

export const hideSeeds: HideSeeds = {
  keep,
  hash: hashOfClientSeed,
  chosenFor: (commitment) => seedRecords().find((record) => record.commitment === commitment)?.seed,
};

/** Whether a round has the seats, bets and seeds that were fixed. One without cards may lack the seeds that never came. */
export function agreesWith(fixed: Fixed, { id, seats, fairness }: Shown): boolean {
  const undealt = seats.every(({ cards }) => cards === null);
  const isSame = (kept: Fixed["seats"][number], place: number): boolean => {
    const [{ seat, bets } = {}, seed = ""] = [seats[place], fairness.clientSeeds[place]];
    const sameSeed = hashOfClientSeed(seed) === kept.seedHash || (undealt && seed === "");
    return seat === kept.seat && bets?.ante === kept.ante && bets.bonus === kept.bonus && sameSeed;
  };
  const sameCount = seats.length === fixed.seats.length && fairness.clientSeeds.length === seats.length;
  return id === fixed.roundId && fairness.commitment === fixed.commitment && sameCount && fixed.seats.every(isSame);
}
