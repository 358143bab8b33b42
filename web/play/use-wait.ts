import { useEffect } from "preact/hooks";
import type { Phrase } from "../words/catalogue.ts";
import { useSession } from "./session.ts";

/** A usual answer comes sooner, and a notice for each would flicker. */
const AFTER_PRESS_MS = 600;
/** Nobody has asked for a read, so it is worth a notice only when the connection seems to hang. */
const AFTER_READ_MS = 3000;

function useWaitNotice(phrase: Phrase | false, afterMs: number): void {
  const { showWait } = useSession();
  useEffect(() => {
    if (!phrase) return;
    let hide: (() => void) | undefined;
    const timer = setTimeout(() => {
      hide = showWait(phrase);
    }, afterMs);
    return () => {
      clearTimeout(timer);
      hide?.();
    };
  }, [phrase]);
}

/** Tells the player that what they pressed has not been answered yet. */
export function usePressWait(isWaiting: boolean): void {
  const { wallet } = useSession();
  useWaitNotice(isWaiting && (wallet.platform ? "shell.waitingForCasino" : "shell.waiting"), AFTER_PRESS_MS);
}

/** Tells the player that what they see may be out of date. */
export const useReadWait = (isWaiting: boolean): void => useWaitNotice(isWaiting && "shell.waiting", AFTER_READ_MS);
