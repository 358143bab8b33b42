import { useState } from "preact/hooks";
import type { Advice } from "../../client/index.ts";
import { useAttempt } from "../page/use-answer.ts";
import { useSession } from "./session.ts";
import { usePressWait } from "./use-wait.ts";

export interface Hint {
  /** For the decision at hand, once asked for. Best first. */
  choices: Advice["choices"] | undefined;
  offered: boolean;
  ask: (() => void) | undefined;
}

/** `decision` names the choice that the player faces in a round, and is null while there is none. */
export function useHint(roundId: string | undefined, decision: string | null): Hint {
  const { player, games, wallet, report } = useSession();
  const [known, setKnown] = useState<{ about: string; advice: Advice } | null>(null);
  const about = `${roundId}/${decision}`;
  const offered = wallet.currency === "FUN" || games.realMoneyAdvice;
  const asking = useAttempt();
  usePressWait(asking.busy);
  return {
    choices: known?.about === about ? known.advice.choices : undefined,
    offered,
    ask:
      offered && roundId && decision
        ? () => asking.run(() => player.advice(roundId).then((advice) => setKnown({ about, advice }), report))
        : undefined,
  };
}
