import { createPublicKey, sign } from "node:crypto";
import { present } from "../../../domain/invariant.ts";
import { formatKey, signCheckpoint } from "../../../domain/log/checkpoint.ts";
import type { TreeHead } from "../../../domain/log/tree.ts";
import { signingKey } from "../../core/keys/keyring.ts";
import type { World } from "../../core/runtime.ts";
import type { LogHead } from "./head.ts";

export const newOrigin = (world: World): string => `croupier/${world.randomBytes(12).toString("hex")}`;

export const currentKey = ({ keys }: Pick<LogHead, "keys">): string => present(keys.at(-1), "the log's key").key;
export const originOf = (head: Pick<LogHead, "keys">): string => currentKey(head).replace(/\+.*/, "");

export interface Signer {
  key: string;
  sign(head: TreeHead): string;
}

export function signerOf(secret: string, origin: string): Signer {
  const privateKey = signingKey(secret, `log ${origin}`);
  const publicKey = Buffer.from(String(createPublicKey(privateKey).export({ format: "jwk" }).x), "base64url");
  return {
    key: formatKey({ origin, publicKey }),
    sign: (head) => signCheckpoint({ origin, publicKey }, head, (text) => sign(null, text, privateKey)),
  };
}
