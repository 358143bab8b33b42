import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useSpeech } from "../words/speech.ts";
import { useSession } from "./session.ts";

interface Props {
  commitment: string | null;
  lastRoundId: string | undefined;
}

/** Shows the commitment that the next bet will state. */
export function DeckLine({ commitment, lastRoundId }: Props): JSX.Element {
  const { say } = useSpeech();
  const { openRound } = useSession();
  return (
    <p class="deck-line">
      {commitment && (
        <span>
          {say(SHELL.commitment)} <code>{commitment}</code>
        </span>
      )}
      {lastRoundId && (
        <button type="button" class="link" onClick={() => openRound(lastRoundId)}>
          {say(SHELL.checkLast)}
        </button>
      )}
    </p>
  );
}
