import { createHmac, createPrivateKey, type KeyObject } from "node:crypto";

/**
 * Secrets by key id. An id is the second since 1970 from which its key is used, so a new key can reach every running
 * function before any of them uses it. Old keys stay to read what they wrote.
 */
export type Secrets = Readonly<Record<string, string>>;

export interface Keyring {
  /** 32 bytes. Each purpose gets a key of its own from the one secret. */
  key(id: string, purpose: string): Buffer | undefined;
  currentKey(at: number, purpose: string): { id: string; key: Buffer };
}

export function keyring(secrets: Secrets): Keyring {
  const ids = Object.keys(secrets).sort((a, b) => Number(a) - Number(b));
  const [oldest] = ids;
  if (oldest === undefined || ids.some((id) => !/^\d+$/.test(id) || (secrets[id]?.length ?? 0) < 32)) {
    throw new Error("A keyring is a JSON object of secrets of 32 characters or more, under numeric ids");
  }
  const derived = new Map<string, Buffer>();
  const derive = (id: string, purpose: string): Buffer => {
    const name = `${id}/${purpose}`;
    const key =
      derived.get(name) ??
      createHmac("sha256", secrets[id] as string)
        .update(purpose)
        .digest();
    derived.set(name, key);
    return key;
  };
  const currentId = (at: number): string => ids.findLast((id) => Number(id) * 1000 <= at) ?? oldest;
  return {
    key: (id, purpose) => (ids.includes(id) ? derive(id, purpose) : undefined),
    currentKey: (at, purpose) => ({ id: currentId(at), key: derive(currentId(at), purpose) }),
  };
}

/** A new key must not come into use sooner than this after it is stored. */
export const KEY_CACHE_MS = 300_000;

/** Callers that arrive together share one fetch, and a failed one is not remembered. */
export function cachedKeyring(fetchSecret: () => Promise<string>, now: () => number): () => Promise<Keyring> {
  let cached: { keys: Promise<Keyring>; until: number } | undefined;
  return () => {
    if (!cached || now() > cached.until || now() < cached.until - KEY_CACHE_MS) {
      cached = { keys: fetchSecret().then((text) => keyring(parseSecrets(text))), until: now() + KEY_CACHE_MS };
      cached.keys.catch(() => {
        cached = undefined;
      });
    }
    return cached.keys;
  };
}

/** The parser's own error quotes the text, which would put a key in the log. */
export function parseSecrets(text: string): Secrets {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("A keyring's secret is not JSON");
  }
}

/** What PKCS #8 puts before an Ed25519 key's 32 bytes (RFC 8410). */
const PKCS8_HEAD = Buffer.from("302e020100300506032b657004220420", "hex");

/** The Ed25519 key that a random string gives for one purpose. */
export function signingKey(secret: string, purpose: string): KeyObject {
  const seed = createHmac("sha256", secret).update(purpose).digest();
  return createPrivateKey({ key: Buffer.concat([PKCS8_HEAD, seed]), format: "der", type: "pkcs8" });
}
