/**
 * Reads typed money into minor units, with a point or a comma before the decimals. Null for anything else: "1,000"
 * is a thousand to some and one to others.
 */
export function parseAmount(text: string): number | null {
  const [, whole, decimals = ""] = /^(\d{1,10})(?:[.,](\d{1,2}))?$/.exec(text.trim()) ?? [];
  return whole === undefined ? null : Number(whole) * 100 + Number(decimals.padEnd(2, "0"));
}
