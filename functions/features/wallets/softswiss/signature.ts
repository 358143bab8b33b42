import { createHmac, timingSafeEqual } from "node:crypto";

export const SIGNATURE_HEADER = "x-request-sign";

/** HMAC-SHA256 over the body's exact bytes, in hex. */
export const signatureOf = (body: string | Buffer, secret: string): string =>
  createHmac("sha256", secret).update(body).digest("hex");

export const isSignedWith = (secret: string, body: Buffer, signature = ""): boolean =>
  /^[0-9a-f]{64}$/i.test(signature) &&
  timingSafeEqual(Buffer.from(signature, "hex"), Buffer.from(signatureOf(body, secret), "hex"));
