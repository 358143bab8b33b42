import { useEffect, useState } from "preact/hooks";
import type { Panel } from "./header.tsx";

interface OpenPanel {
  name: Panel;
  roundId?: string;
}

/** An open panel has an entry in the browser's history, so that Back closes it and leaves the game where it is. */
export function usePanel(): { panel: OpenPanel | null; open(panel: OpenPanel): void; close(): void } {
  const [panel, setPanel] = useState<OpenPanel | null>(null);
  // Close keeps the entry for the next panel. Going back from inside a frame could move the casino's own page.
  const close = (): void => setPanel(null);
  useEffect(() => {
    addEventListener("popstate", close);
    return () => removeEventListener("popstate", close);
  }, []);
  function open(next: OpenPanel): void {
    if (history.state !== "panel") history.pushState("panel", "");
    setPanel(next);
  }
  return { panel, open, close };
}
