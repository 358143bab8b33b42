import { misused } from "../exit.ts";

/** Runs `work` on what the user typed. The domain refuses bad input with a `RangeError`, which here is bad usage. */
export function refusingBadInput<T>(work: () => T, where = ""): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? misused(where + error.message) : error;
  }
}
