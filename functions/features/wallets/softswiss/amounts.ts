/** No exponent, and a bounded length, so that no answer is slow to read. */
const DECIMAL = /^(-?\d{1,40})(?:\.(\d{1,40}))?$/;
const LARGEST = Number.MAX_SAFE_INTEGER;

/** Minor units as the protocol writes them: 90 cents are `0.90`. */
export function toDecimal(amount: number, decimals: number): string {
  const digits = String(amount).padStart(decimals + 1, "0");
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** Drops what is less than a minor unit. Gives undefined for what is not a plain decimal. */
export function toMinorUnits(text: string, decimals: number): number | undefined {
  const [, whole, fraction = ""] = DECIMAL.exec(text.trim()) ?? [];
  if (whole === undefined) return undefined;
  const amount = Number(BigInt(whole + fraction.padEnd(decimals, "0").slice(0, decimals)));
  return Math.max(-LARGEST, Math.min(amount, LARGEST));
}
