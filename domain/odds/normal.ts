/** The chance that a standard normal value lies at least as far from 0 as `z`, on either side. */
export function twoSidedChance(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  if (x < 3) {
    let [term, sum] = [x, x];
    for (let n = 1; n < 60; n++) {
      term *= (x * x) / (2 * n + 1);
      sum += term;
    }
    return 1 - 2 * density * sum;
  }
  // Far out, the series above would lose every digit in its subtraction. Laplace's continued fraction does not.
  let fraction = x;
  for (let n = 60; n >= 1; n--) fraction = x + n / fraction;
  return (2 * density) / fraction;
}

/** The standard normal value that is as extreme as a chi-square, by Wilson and Hilferty. It needs many degrees. */
export function chiSquareAsNormal(chiSquare: number, degrees: number): number {
  const spread = 2 / (9 * degrees);
  return (Math.cbrt(chiSquare / degrees) - (1 - spread)) / Math.sqrt(spread);
}
