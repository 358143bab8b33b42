import type { ComponentChildren, JSX } from "preact";
import { Action } from "../page/action.tsx";
import { useI18n } from "../words/i18n.ts";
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
          {say("shell.commitment")} <code>{commitment}</code>
        </span>
      )}
      {lastRoundId && <Action look="link" label={say("shell.checkLast")} onPress={() => openRound(lastRoundId)} />}
      {children}
    </div>
  );
}
