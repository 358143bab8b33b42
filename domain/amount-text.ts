/** Minor units as `1,234.50`, or `1,234` for a currency without decimals. */
export function amountText(amount: number, decimals: number): string {
  const [size, unit] = [Math.abs(amount), 10 ** decimals];
  const fraction = decimals > 0 ? `.${String(size % unit).padStart(decimals, "0")}` : "";
  return `${amount < 0 ? "-" : ""}${Math.floor(size / unit).toLocaleString("en-US")}${fraction}`;
}
