import { useEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../client/index.ts";

export interface Answer<Value> {
  value?: Value | undefined;
  error?: unknown;
  /** Keeps the present value on show until the new one is there. */
  reload(): void;
}

/** Asks again when the inputs change, or the network is back after a failure. Never shows an answer to earlier inputs. */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: readonly unknown[]): Answer<Value> {
  const question = JSON.stringify(inputs);
  const [known, setKnown] = useState<{ question: string; value?: Value | undefined; error?: unknown } | null>(null);
  const [turn, setTurn] = useState(0);
  const reload = (): void => setTurn((count) => count + 1);
  useEffect(() => {
    const wanted = new AbortController();
    ask().then(
      (value) => wanted.signal.aborted || setKnown({ question, value }),
      (error: unknown) => {
        if (wanted.signal.aborted) return;
        setKnown((old) => ({ question, error, value: old?.question === question ? old.value : undefined }));
        addEventListener("online", reload, wanted);
      },
    );
    return () => wanted.abort();
  }, [question, turn]);
  return { ...(known?.question === question && known), reload };
}

interface Attempt {
  busy: boolean;
  error: unknown;
  /** Does nothing while an earlier task is under way, so that a double click acts once. */
  run(task: () => Promise<unknown>): void;
}

export function useAttempt(): Attempt {
  const running = useRef(false);
  const [state, setState] = useState<Omit<Attempt, "run">>({ busy: false, error: undefined });
  const finish = (error: unknown): void => {
    running.current = false;
    setState({ busy: false, error });
  };
  return {
    ...state,
    run(task) {
      if (running.current) return;
      running.current = true;
      setState({ busy: true, error: undefined });
      task().then(() => finish(undefined), finish);
    },
  };
}

const MOST_READS = 10;

export type Ask<Item> = (page: { cursor: string | undefined; limit: number }) => Promise<Page<Item>>;

/** The API's pages can be short, or empty, without being the last. */
export async function filledPage<Item>(ask: Ask<Item>, size: number, start?: string): Promise<Page<Item>> {
  const page = await ask({ cursor: start, limit: size });
  for (let reads = 1; page.cursor && page.items.length < size && reads < MOST_READS; reads++) {
    const next = await ask({ cursor: page.cursor, limit: size - page.items.length });
    page.items.push(...next.items);
    page.cursor = next.cursor;
  }
  return page;
}

interface List<Item> {
  items: Item[] | undefined;
  error: unknown;
  /** More is being loaded. */
  busy: boolean;
  /** Null at the end of the list. */
  more: (() => void) | null;
}

export function useList<Item>(ask: Ask<Item>, size: number, inputs: readonly unknown[]): List<Item> {
  const first = useAnswer(() => filledPage(ask, size), inputs);
  const [longer, setLonger] = useState<{ from: unknown; page: Page<Item> } | null>(null);
  const attempt = useAttempt();
  const page = longer && longer.from === first.value ? longer.page : first.value;
  const extend = async (items: Item[], after: string): Promise<void> => {
    const next = await filledPage(ask, size, after);
    setLonger({ from: first.value, page: { items: [...items, ...next.items], cursor: next.cursor } });
  };
  const cursor = page?.cursor;
  return {
    items: page?.items,
    error: first.error ?? attempt.error,
    busy: attempt.busy,
    more: cursor ? () => attempt.run(() => extend(page.items, cursor)) : null,
  };
}
