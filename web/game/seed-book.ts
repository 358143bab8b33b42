import { randomId } from "../../client/index.ts";
import { memory } from "../page/memory.ts";

/** A commitment that this browser saw and the seed that it then chose: evidence that the server cannot alter. */
export interface SeedRecord {
  commitment: string;
  seed: string;
}

const KEPT_SEEDS = 200;
const book = memory("localStorage", "seeds");

export function seedRecords(): SeedRecord[] {
  return (book.get()?.split("\n") ?? []).map((line) => {
    const [commitment = "", seed = ""] = line.split(" ");
    return { commitment, seed };
  });
}

export function chooseSeed(commitment: string): string {
  const records = seedRecords();
  const known = records.find((record) => record.commitment === commitment);
  if (known) return known.seed;
  const seed = randomId();
  const kept = [{ commitment, seed }, ...records].slice(0, KEPT_SEEDS);
  book.set(kept.map((record) => `${record.commitment} ${record.seed}`).join("\n"));
  return seed;
}
