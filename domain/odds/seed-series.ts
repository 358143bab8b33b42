import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Server seeds that a run can be repeated from: the SHA-256 of `<seed>:0`, `<seed>:1`, and so on. */
export function seedSeries(seed: string): () => string {
  let drawn = 0;
  return () => bytesToHex(sha256(utf8ToBytes(`${seed}:${drawn++}`)));
}
