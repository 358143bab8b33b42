import { createPublicKey, sign } from "node:crypto";
import { present } from "../../../domain/invariant.ts";
import { formatKey, KEY_TYPES, signCheckpoint } from "../../../domain/log/checkpoint.ts";
import type { TreeHead } from "../../../domain/log/tree.ts";
import { signingKey } from "../../core/keys/keyring.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { LogHead } from "./head.ts";

/** One that no log has had. */
export const newOrigin = ({ config, randomBytes }: Runtime): string =>
  `${config.logOrigin ?? "croupier"}/${randomBytes(12).toString("hex")}`;

export const firstOrigin = (runtime: Runtime): string => runtime.config.logOrigin ?? newOrigin(runtime);

export const currentKey = ({ keys }: Pick<LogHead, "keys">): string => present(keys.at(-1), "the log's key").key;
export const originOf = (head: Pick<LogHead, "keys">): string => currentKey(head).replace(/\+.*/, "");

export interface Signer {
  key: string;
  sign(head: TreeHead): string;
}

export function signerOf(secret: string, origin: string): Signer {
  const privateKey = signingKey(secret, `log ${origin}`);
  const publicKey = Buffer.from(String(createPublicKey(privateKey).export({ format: "jwk" }).x), "base64url");
  const key = { name: origin, type: KEY_TYPES.log, publicKey };
  return { key: formatKey(key), sign: (head) => signCheckpoint(key, head, (text) => sign(null, text, privateKey)) };
}
