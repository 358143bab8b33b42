// C2SP's tlog-cosignature, of the Ed25519 type.
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Checkpoint, isSignature, signatureOf, type VerifierKey } from "./checkpoint.ts";

const TIME_BYTES = 8;
const SIGNATURE_BYTES = 64;

export const WITNESS_KEY_FORM = "a witness's Ed25519 key of type 0x04, as <name>+<8 digits>+<44 characters>";

/** The witness's time and signature. Null unless the checkpoint has them, and they hold. */
export async function cosignatureOf(checkpoint: Checkpoint, key: VerifierKey): Promise<Uint8Array | null> {
  const bytes = signatureOf(checkpoint, key);
  if (bytes?.length !== TIME_BYTES + SIGNATURE_BYTES) return null;
  const time = BigInt(`0x${bytesToHex(bytes.subarray(0, TIME_BYTES))}`);
  const text = `cosignature/v1\ntime ${time}\n${checkpoint.text}`;
  return time < 2n ** 63n && (await isSignature(key, bytes.subarray(TIME_BYTES), text)) ? bytes : null;
}

/** Those of these witnesses whose cosignatures hold. */
export async function cosigners(checkpoint: Checkpoint, keys: readonly VerifierKey[]): Promise<VerifierKey[]> {
  const found = await Promise.all(keys.map((key) => cosignatureOf(checkpoint, key)));
  return keys.filter((_, index) => found[index]);
}
