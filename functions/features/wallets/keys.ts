import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { present } from "../../../domain/invariant.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { note } from "../../core/commands/notes.ts";
import { decryptSecret, encryptSecret } from "../../core/keys/sealing.ts";
import type { Runtime } from "../../core/runtime.ts";
import { transact } from "../../store/transaction.ts";
import { type KeyPair, type PlatformKeys, putPlatformKeys, readPlatformKeys } from "./secrets.ts";

/** How long a process goes on signing with the key that it has read, and so how long a switch takes to reach them all. */
const CACHE_MS = 30_000;
const PURPOSE = "platform key";

export interface PublicKeys {
  publicKey: string;
  /** Published, and not yet in use. */
  nextPublicKey?: string;
}

async function newPair(runtime: Runtime, platform: string): Promise<KeyPair> {
  const [pem, keys] = await Promise.all([runtime.newRsaKey(), runtime.sealingKeys()]);
  const publicKey = createPublicKey(pem).export({ type: "spki", format: "pem" }).toString();
  return {
    publicKey,
    sealed: encryptSecret(keys, runtime.now(), runtime.randomBytes, [PURPOSE, platform], Buffer.from(pem)),
  };
}

/** The first to need a platform's keys makes them. */
async function keysOf(runtime: Runtime, platform: string): Promise<PlatformKeys> {
  const { db } = runtime;
  const stored = await readPlatformKeys(db, platform);
  if (stored) return stored;
  await transact(db, [
    putPlatformKeys(db, platform, { current: await newPair(runtime, platform), next: null }, undefined),
  ]);
  return present(await readPlatformKeys(db, platform), `the keys for ${platform}`);
}

const viewOf = ({ current, next }: Omit<PlatformKeys, "tag">): PublicKeys => ({
  publicKey: current.publicKey,
  ...(next && { nextPublicKey: next.publicKey }),
});

export const publicKeysOf = async (runtime: Runtime, platform: string): Promise<PublicKeys> =>
  viewOf(await keysOf(runtime, platform));

const signingKeys = cachePerDatabase<{ sealed: string; key: KeyObject; until: number }>(1000);

export async function signingKeyOf(runtime: Runtime, platform: string): Promise<KeyObject> {
  const cached = signingKeys(runtime.db).get(platform);
  if (cached && runtime.elapsed() < cached.until) return cached.key;
  const [{ current }, keys] = await Promise.all([keysOf(runtime, platform), runtime.sealingKeys()]);
  const { sealed } = current;
  const key =
    cached?.sealed === sealed ? cached.key : createPrivateKey(decryptSecret(keys, [PURPOSE, platform], sealed));
  signingKeys(runtime.db).set(platform, { sealed, key, until: runtime.elapsed() + CACHE_MS });
  return key;
}

const NO_NEXT_KEY = refuse(
  "wrong-phase",
  "No new key has been published. Publish one, give it to the platform, and then switch.",
);

/** The two steps of a rotation. Publishing again keeps the key that is waiting, since the platform may have it by now. */
export function rotateKey(
  runtime: Runtime,
  sender: Sender,
  platform: string,
  step: "publish" | "switch",
  reason: string,
): Promise<PublicKeys | Refusal> {
  return execute<PublicKeys, PublicKeys>(runtime, {
    ...sender,
    async plan(unit) {
      const read = await keysOf(runtime, platform);
      const { current, next } = read;
      const keys =
        step === "publish"
          ? { current, next: next ?? (await newPair(runtime, platform)) }
          : next
            ? { current: next, next: null }
            : NO_NEXT_KEY;
      if (isRefusal(keys)) return keys;
      unit.also(putPlatformKeys(runtime.db, platform, keys, read));
      await note(unit, {
        what: step === "publish" ? "platform-key-published" : "platform-key-switched",
        reference: platform,
        before: viewOf(read),
        after: viewOf(keys),
        private: { reason },
      });
      return viewOf(keys);
    },
    answer: (_read, keys) => keys,
  }).finally(() => signingKeys(runtime.db).delete(platform));
}
