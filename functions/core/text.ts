import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

export const NOT_UTF8 = "it is not UTF-8 text. Save it as UTF-8";

/** A file's text: UTF-8, or what its byte-order mark says. Null for other bytes, whose code page cannot be known. */
export function decodeText(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
