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

const MOST_EMPTY_PAGES = 20;

export interface List<Item> {
  items: Item[] | undefined;
  error: unknown;
  /** More is being loaded. */
  busy: boolean;
  /** Null at the end of the list. */
  more: (() => void) | null;
}

export function useList<Item>(ask: (cursor?: string) => Promise<Page<Item>>, inputs: readonly unknown[]): List<Item> {
  // A page can be empty without being the last.
  async function filledPage(cursor?: string): Promise<Page<Item>> {
    let page = await ask(cursor);
    for (let count = 1; page.items.length === 0 && page.cursor && count < MOST_EMPTY_PAGES; count++) {
      page = await ask(page.cursor);
    }
    return page;
  }
  const first = useAnswer(filledPage, inputs);
  const [longer, setLonger] = useState<{ from: unknown; page: Page<Item> } | null>(null);
  const attempt = useAttempt();
  const page = longer && longer.from === first.value ? longer.page : first.value;
  const extend = async (items: Item[], after: string): Promise<void> => {
    const next = await filledPage(after);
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
