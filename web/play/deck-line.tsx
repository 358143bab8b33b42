import type { ComponentChildren, JSX } from "preact";
import { Action } from "../page/action.tsx";
import { SHELL } from "../words/shell.ts";
import { useI18n } from "../words/speech.ts";
import { useSession } from "./session.ts";
import "./controls.css";

interface Props {
  commitment: string | null;
  lastRoundId: string | undefined;
  children?: ComponentChildren;
}

/** Shows the commitment that the next bet will state. */
export function DeckLine({ commitment, lastRoundId, children }: Props): JSX.Element {
  const { say } = useI18n();
  const { openRound } = useSession();
  return (
    <div class="deck-line">
      {commitment && (
        <span>
          {say(SHELL.commitment)} <code>{commitment}</code>
        </span>
      )}
      {lastRoundId && <Action look="link" label={say(SHELL.checkLast)} onPress={() => openRound(lastRoundId)} />}
      {children}
    </div>
  );
}
