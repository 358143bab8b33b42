import { closeSync, openSync, writeSync } from "node:fs";
import { devNull } from "node:os";

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Prints a ratio beside its target. A miss fails the run. */
export function report(name: string, value: number, target: { atMost: number } | { atLeast: number }): void {
  const met = "atMost" in target ? value <= target.atMost : value >= target.atLeast;
  const bound = "atMost" in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
  console.log(`  ${name}: ${Number(value.toFixed(2))} (${bound}: ${met ? "met" : "MISSED"})`);
  if (!met) process.exitCode = 1;
}

/** The compiled module, as users run it. The loader that runs this file adds work to every closure that it compiles. */
export function built<Module>(path: string): Promise<Module> {
  return import(new URL(`../dist/${path}.js`, import.meta.url).href);
}

/** Log lines are still made and written, so that their cost counts, but not to the screen. */
export async function withLogsDiscarded<T>(work: () => Promise<T>): Promise<T> {
  const { write } = process.stdout;
  const sink = openSync(devNull, "w");
  process.stdout.write = (text: string): boolean => writeSync(sink, text) >= 0;
  try {
    return await work();
  } finally {
    process.stdout.write = write;
    closeSync(sink);
  }
}
