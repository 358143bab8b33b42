// What a reader of an export's manifest needs, without the code that makes exports.
import { type KeyObject, verify } from "node:crypto";
import { asText } from "../../domain/books/totals.ts";

export const MANIFEST_TYPE = "croupier-export-manifest";
export const MANIFEST_NAME = "manifest.json";
export const SIGNATURE_ALGORITHM = "Ed25519";

/** The signature covers the canonical JSON (RFC 8785) of every field but `signature`. */
export function isSigned({ signature, ...signed }: { signature: string }, key: KeyObject): boolean {
  return verify(null, Buffer.from(asText(signed)), key, Buffer.from(signature, "base64"));
}
