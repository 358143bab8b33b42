/** 128 random bits in hex, for an idempotency key or a client seed. Unlike `randomUUID`, it works on plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
