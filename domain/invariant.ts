/** State that the rules can never produce. Unlike a refusal, this is our fault and not the caller's. */
export class BrokenInvariant extends Error {
  override name = "BrokenInvariant";
}

export function invariant(condition: unknown, message: string): asserts condition {
  if (!condition) throw new BrokenInvariant(message);
}

export function present<T>(value: T | null | undefined, what: string): T {
  invariant(value !== null && value !== undefined, `Missing: ${what}`);
  return value;
}
