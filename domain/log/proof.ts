// C2SP's tlog-proof: all that is needed, besides the log's key, to see that an entry is in the log.
import { hexToBytes } from "@noble/hashes/utils.js";
import { type Checkpoint, fromBase64, isSignedBy, parseCheckpoint, parseKeys, toBase64 } from "./checkpoint.ts";
import { HASH_BYTES, type Hash, isIncluded } from "./tree.ts";

const HEADER = "c2sp.org/tlog-proof@v1";
/** Room for the longest path, extra data, and 16 post-quantum signatures of 5 kB each. */
export const MAX_PROOF_LENGTH = 160_000;
/** Nothing vouches for this line, and Croupier has no use for it. */
const EXTRA = /^extra [A-Za-z0-9+/]*={0,2}$/;

export interface Proof {
  index: number;
  path: Hash[];
  checkpoint: Checkpoint;
}

export const formatProof = (index: number, path: readonly Hash[], checkpoint: string): string =>
  [HEADER, `index ${index}`, ...path.map(toBase64), "", checkpoint].join("\n");

export function parseProof(text: string): Proof | null {
  const end = text.indexOf("\n\n");
  if (end < 0 || text.length > MAX_PROOF_LENGTH) return null;
  const [header, ...rest] = text.slice(0, end).split("\n");
  const [place = "", ...lines] = EXTRA.test(rest[0] ?? "") ? rest.slice(1) : rest;
  const [, index] = /^index (0|[1-9]\d{0,14})$/.exec(place) ?? [];
  const path = lines.map(fromBase64).filter((hash): hash is Hash => hash?.length === HASH_BYTES);
  const checkpoint = parseCheckpoint(text.slice(end + 2));
  if (header !== HEADER || index === undefined || path.length < lines.length || !checkpoint) return null;
  return { index: Number(index), path, checkpoint };
}

export type ProofVerdict =
  | { ok: true; origin: string; index: number; size: number }
  | { ok: false; fault: "unreadable" | "not-included" | "bad-key" | "not-signed" };

function judge(proof: Proof | null, commitHash: string): ProofVerdict {
  if (!proof) return { ok: false, fault: "unreadable" };
  const { index, path, checkpoint } = proof;
  return /^[0-9a-f]{64}$/.test(commitHash) && isIncluded(hexToBytes(commitHash), index, path, checkpoint)
    ? { ok: true, origin: checkpoint.origin, index, size: checkpoint.size }
    : { ok: false, fault: "not-included" };
}

/** Whether the proof leads from the commit to its own checkpoint. Anyone could have made that checkpoint. */
export const checkInclusion = (proof: string, commitHash: string): ProofVerdict => judge(parseProof(proof), commitHash);

/** Whether the holder of one of these verifier keys has signed a log with the commit in it. It needs Web Crypto. */
export async function checkLogProof(proof: string, commitHash: string, verifierKeys: string): Promise<ProofVerdict> {
  const [parsed, keys] = [parseProof(proof), parseKeys(verifierKeys)];
  if (!keys) return { ok: false, fault: "bad-key" };
  const verdict = judge(parsed, commitHash);
  if (!parsed || !verdict.ok) return verdict;
  return (await isSignedBy(parsed.checkpoint, keys)) ? verdict : { ok: false, fault: "not-signed" };
}
