// C2SP's tlog-checkpoint, in a signed-note.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { HASH_BYTES, isSame, type TreeHead } from "./tree.ts";

/** The type bytes of Ed25519 keys, which say what their signatures mean. */
export const KEY_TYPES = { log: 1, witness: 4 };
const KEY_ID_BYTES = 4;
const PUBLIC_KEY_BYTES = 32;
const MAX_SIGNATURES = 100;

export const toBase64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));

/** Null unless the text is the one way to write its bytes. */
export function fromBase64(text: string): Uint8Array | null {
  if (text.length > 10_000 || text.length % 4 !== 0 || !/^[A-Za-z0-9+/]+={0,2}$/.test(text)) return null;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return toBase64(bytes) === text ? bytes : null;
}

export interface VerifierKey {
  /** A log's key is named after its origin. */
  name: string;
  type: number;
  publicKey: Uint8Array;
}

const typed = ({ type, publicKey }: VerifierKey): Uint8Array => concatBytes(Uint8Array.of(type), publicKey);

const keyId = (key: VerifierKey): Uint8Array =>
  sha256(concatBytes(utf8ToBytes(`${key.name}\n`), typed(key))).subarray(0, KEY_ID_BYTES);

export const formatKey = (key: VerifierKey): string => `${key.name}+${bytesToHex(keyId(key))}+${toBase64(typed(key))}`;

export function parseKey(word: string, type: number): VerifierKey | null {
  const [, name = "", encoded = ""] = /^([^\s+]+)\+[0-9a-f]{8}\+(.{44})$/.exec(word) ?? [];
  const publicKey = fromBase64(encoded)?.subarray(1);
  return publicKey?.length === PUBLIC_KEY_BYTES && formatKey({ name, type, publicKey }) === word
    ? { name, type, publicKey }
    : null;
}

/** One key, or several with white space between, as `/v1/log/key` lists them. Null if any is not a key. */
export function parseKeys(text: string, type = KEY_TYPES.log): VerifierKey[] | null {
  const words = text.trim().split(/\s+/);
  const keys = words.flatMap((word) => parseKey(word, type) ?? []);
  return keys.length === words.length ? keys : null;
}

export interface Checkpoint extends TreeHead {
  origin: string;
  /** What the signatures are of. */
  text: string;
  signatures: { name: string; bytes: Uint8Array }[];
}

export const signatureLine = (key: VerifierKey, signature: Uint8Array): string =>
  `— ${key.name} ${toBase64(concatBytes(keyId(key), signature))}\n`;

export function signCheckpoint(key: VerifierKey, head: TreeHead, sign: (text: Uint8Array) => Uint8Array): string {
  const text = `${key.name}\n${head.size}\n${toBase64(head.root)}\n`;
  return `${text}\n${signatureLine(key, sign(utf8ToBytes(text)))}`;
}

/** Reads a checkpoint without judging its signatures. Null if it is not one. */
export function parseCheckpoint(note: string): Checkpoint | null {
  const end = note.lastIndexOf("\n\n");
  const text = note.slice(0, end + 1);
  const [, origin, size, encoded = ""] = /^([^\s+]+)\n(0|[1-9]\d{0,14})\n(\S+)\n/.exec(text) ?? [];
  const root = fromBase64(encoded);
  const lines = note.slice(end + 2, -1).split("\n", MAX_SIGNATURES + 1);
  if (!origin || root?.length !== HASH_BYTES || !note.endsWith("\n") || lines.length > MAX_SIGNATURES) return null;
  const signatures: Checkpoint["signatures"] = [];
  for (const line of lines) {
    const [, name, signature = ""] = /^— ([^\s+]+) (\S+)$/.exec(line) ?? [];
    const bytes = fromBase64(signature);
    if (!name || !bytes) return null;
    signatures.push({ name, bytes });
  }
  return { origin, size: Number(size), root, text, signatures };
}

/** What the checkpoint has under this key's name and id, unchecked. */
export const signatureOf = ({ signatures }: Checkpoint, key: VerifierKey): Uint8Array | undefined =>
  signatures
    .find(({ name, bytes }) => name === key.name && isSame(bytes.subarray(0, KEY_ID_BYTES), keyId(key)))
    ?.bytes.subarray(KEY_ID_BYTES);

export async function isSignature(key: VerifierKey, signature: Uint8Array, text: string): Promise<boolean> {
  const publicKey = await crypto.subtle.importKey("raw", key.publicKey.slice(), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", publicKey, signature.slice(), new TextEncoder().encode(text));
}

/** Signatures by other keys are passed over, so that witnesses can add theirs. */
export async function isSignedBy(checkpoint: Checkpoint, keys: readonly VerifierKey[]): Promise<boolean> {
  for (const key of keys.filter(({ name }) => name === checkpoint.origin)) {
    const signature = signatureOf(checkpoint, key);
    if (signature) return isSignature(key, signature, checkpoint.text);
  }
  return false;
}
