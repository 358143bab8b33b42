import { toHex } from "./hex.ts";

/** 128 random bits in hex, for an idempotency key or a client seed. Unlike `randomUUID`, it works on plain HTTP. */
export function randomId(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}
