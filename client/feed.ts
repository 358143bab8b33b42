import type { FeedItem, FeedPage } from "./shapes.ts";

export interface FeedQuery {
  /** A page's `after`. Without it, the feed starts at its beginning. */
  after?: string | undefined;
  limit?: number | undefined;
  /** Only the items about this platform's players. */
  platform?: string | undefined;
}

export interface FeedOptions extends FeedQuery {
  /** Waits for more instead of ending once it has caught up. */
  follow?: boolean;
  /** How long to wait before asking again, when it has caught up. */
  pauseMs?: number;
  /** Ends the reading after the page in hand. */
  signal?: AbortSignal;
  /** Called once every item of a page has been taken, with the cursor to go on from after a restart. */
  onCursor?(after: string): unknown;
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

export async function* feedItems(
  readPage: (query: FeedQuery) => Promise<FeedPage>,
  { after, limit, platform, follow, pauseMs = 1000, signal, onCursor }: FeedOptions = {},
): AsyncGenerator<FeedItem> {
  while (!signal?.aborted) {
    const page = await readPage({ after, limit, platform });
    yield* page.items;
    if (page.after !== after) await onCursor?.(page.after);
    after = page.after;
    if (page.items.length > 0 || page.more) continue;
    if (!follow) return;
    await pause(pauseMs, signal);
  }
}
