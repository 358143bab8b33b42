/** Loads on first use, and keeps the result. A failure is not kept. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: T | undefined;
  return async () => (loaded ??= await load());
}
