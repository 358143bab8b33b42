import { portableSha256 } from "../commit.ts";

/** Server seeds that a run can be repeated from: the SHA-256 of `<seed>:0`, `<seed>:1`, and so on. */
export function seedSeries(seed: string): () => string {
  let drawn = 0;
  return () => portableSha256(`${seed}:${drawn++}`);
}
