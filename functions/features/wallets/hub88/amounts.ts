/** The protocol counts in 1/100,000 of the main unit, so its amounts can pass what a number holds exactly. */
const PROTOCOL_DECIMALS = 5;
const LARGEST = Number.MAX_SAFE_INTEGER;
/** Java prints a large double as `1.23456E8`. The lengths are bounded so that no answer is slow to read. */
const DECIMAL = /^(-?\d{1,40})(?:\.(\d{0,100}))?(?:e([+-]?\d{1,3}))?$/i;

export const toProtocolUnits = (amount: number, decimals: number): bigint =>
  BigInt(amount) * 10n ** BigInt(PROTOCOL_DECIMALS - decimals);

/** Rounds down, and is exact whatever the notation. Gives undefined for what is not a number. */
export function toMinorUnits(text: string, decimals: number): number | undefined {
  const [, whole, fraction = "", exponent = 0] = DECIMAL.exec(text.trim()) ?? [];
  if (whole === undefined) return undefined;
  const shift = Number(exponent) - fraction.length - (PROTOCOL_DECIMALS - decimals);
  const [digits, scale] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))];
  const roundedDown = shift >= 0 ? digits * scale : digits / scale - (digits % scale < 0n ? 1n : 0n);
  return Math.max(-LARGEST, Math.min(Number(roundedDown), LARGEST));
}
