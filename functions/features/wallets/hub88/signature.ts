import { type KeyObject, sign, verify } from "node:crypto";

export const SIGNATURE_HEADER = "x-hub88-signature";

/** RSA-SHA256 (PKCS #1 v1.5) over the body's exact bytes, in base64. */
export const signatureOf = (body: string, privateKey: KeyObject): string =>
  sign("sha256", Buffer.from(body), privateKey).toString("base64");

export const isSignedBy = (publicKey: string, body: Buffer, signature = ""): boolean =>
  verify("sha256", body, publicKey, Buffer.from(signature, "base64"));
