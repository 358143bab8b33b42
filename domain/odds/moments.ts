export interface Moments {
  mean: number;
  variance: number;
}

/** Of whole-number values that each come up in a whole number of ways. The sums are exact at any size. */
export function momentsOf(outcomes: Iterable<readonly [value: number, ways: number]>): Moments {
  let [count, sum, squares] = [0n, 0n, 0n];
  for (const [value, ways] of outcomes) {
    count += BigInt(ways);
    sum += BigInt(ways) * BigInt(value);
    squares += BigInt(ways) * BigInt(value) ** 2n;
  }
  return { mean: Number(sum) / Number(count), variance: Number(squares * count - sum * sum) / Number(count * count) };
}
