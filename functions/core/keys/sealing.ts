import { createCipheriv, createDecipheriv } from "node:crypto";
import type { SealedSeed } from "../../../domain/fairness/seed.ts";
import { commitmentOf } from "../../../domain/fairness/shuffle.ts";
import { present } from "../../../domain/invariant.ts";
import type { Keyring } from "./keyring.ts";

const SEED_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

type Random = (count: number) => Buffer;

/** What a secret is for, which picks its key, and what it belongs to. It opens under no other. */
export type Binding = [purpose: string, owner: string];

/** Encrypts a secret as `<key id>.<nonce, ciphertext and tag>`. */
export function encryptSecret(
  keys: Keyring,
  at: number,
  randomBytes: Random,
  [purpose, owner]: Binding,
  secret: Buffer,
): string {
  const nonce = randomBytes(NONCE_BYTES);
  const { id, key } = keys.currentKey(at, purpose);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(owner));
  return `${id}.${Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]).toString("base64url")}`;
}

export function decryptSecret(keys: Keyring, [purpose, owner]: Binding, sealed: string): Buffer {
  const [id = "", text = ""] = sealed.split(".");
  const box = Buffer.from(text, "base64url");
  const key = present(keys.key(id, purpose), `the sealing key ${id}`);
  const decipher = createDecipheriv("aes-256-gcm", key, box.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAAD(Buffer.from(owner)).setAuthTag(box.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(box.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
}

/** Draws a server seed and seals it, bound to its commitment. */
export function drawSeed(keys: Keyring, at: number, randomBytes: Random): SealedSeed {
  const seed = randomBytes(SEED_BYTES);
  const commitment = commitmentOf(seed.toString("hex"));
  return { commitment, sealed: encryptSecret(keys, at, randomBytes, ["seed", commitment], seed) };
}

export const unseal = (keys: Keyring, { commitment, sealed }: SealedSeed): string =>
  decryptSecret(keys, ["seed", commitment], present(sealed, "the sealed seed")).toString("hex");
