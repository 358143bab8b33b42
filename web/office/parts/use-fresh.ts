import { useEffect, useRef } from "preact/hooks";
import { useAnswer } from "../../page/use-answer.ts";
import { useStaff } from "./staff.ts";

/** How often what may change at any moment is read again. */
export const LIVE_MS = 5000;

/**
 * An answer that is asked for again after each act, on coming back to the tab, and `everyMs` after the last one.
 * A hidden tab asks for nothing.
 */
export function useFresh<Value>(
  ask: () => Promise<Value>,
  inputs: readonly unknown[],
  everyMs?: number | ((value: Value) => number | undefined),
): ReturnType<typeof useAnswer<Value>> {
  const { changes } = useStaff();
  const answer = useAnswer(ask, inputs);
  const { value, error, reload } = answer;
  const seen = useRef(changes);
  useEffect(() => {
    if (seen.current !== changes) reload();
    seen.current = changes;
  }, [changes]);
  useEffect(() => {
    const again = (): void => void (document.hidden || reload());
    const pause = typeof everyMs === "function" ? value && everyMs(value) : everyMs;
    const timer = pause && (value || error) ? setTimeout(again, pause) : undefined;
    document.addEventListener("visibilitychange", again);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [value, error]);
  return answer;
}
