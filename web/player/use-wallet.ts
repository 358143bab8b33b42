import { useEffect, useRef, useState } from "preact/hooks";
import type { PlayerClient, Wallet } from "../../client/index.ts";
import { endsSession } from "../play/explain.ts";
import type { Session } from "../play/session.ts";

/** A page that is left empties its meter, and that can reach the server after the next page's first read. */
const READS_FOR_A_LEFT_METER = 3;

/** Nothing is pushed when a casino's wallet catches up, so the page asks. What is stuck waits for staff, and takes longer. */
function pauseMs({ unanswered, owed = [] }: Wallet, mayDeposit: boolean): number | null {
  if (owed.some(({ status }) => status === "pending")) return 2000;
  return unanswered || owed.length > 0 || mayDeposit ? 5000 : null;
}

export function useWallet(
  player: PlayerClient,
  first: Wallet,
  report: Session["report"],
  mayDeposit: boolean,
): Pick<Session, "wallet" | "showWallet" | "refreshWallet"> {
  const [wallet, setWallet] = useState(first);
  const [reads, setReads] = useState(0);
  const latest = useRef(0);

  /** A command that did not call the casino repeats its last word, which is no fresher for that. */
  function showWallet(next: Wallet): void {
    latest.current++;
    setWallet((old) => (old.unanswered && old.balanceAt === next.balanceAt ? { ...next, unanswered: true } : next));
  }

  function refreshWallet(): void {
    const turn = ++latest.current;
    player
      .wallet()
      .then(
        (answer) => turn === latest.current && setWallet(answer.wallet),
        // The table's own watch reports a lost connection.
        (error) => endsSession(error) && report(error),
      )
      .finally(() => setReads((count) => count + 1));
  }

  const mayBeEmptied = first.meter > 0 && wallet.meter > 0 && reads < READS_FOR_A_LEFT_METER;
  const pause = mayBeEmptied ? 1000 : pauseMs(wallet, mayDeposit);
  useEffect(() => {
    if (pause === null) return;
    // A hidden page only keeps the timer going.
    const timer = setTimeout(() => (document.hidden ? setReads(reads + 1) : refreshWallet()), pause);
    return () => clearTimeout(timer);
  }, [pause, reads]);

  return { wallet, showWallet, refreshWallet };
}
