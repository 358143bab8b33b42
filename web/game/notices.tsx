import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useSpeech } from "../words/speech.ts";
import { endsSession, explain } from "./explain.ts";
import { isGuest, startAsNewGuest } from "./sign-in.ts";

interface Props {
  error: unknown;
  online: boolean;
  onDismiss(): void;
}

export function Notices({ error, online, onDismiss }: Props): JSX.Element {
  const speech = useSpeech();
  const { say } = speech;
  return (
    <div class="notices">
      {!online && (
        <p class="problem" role="alert">
          {say(SHELL.offline)}
        </p>
      )}
      {Boolean(error) && (
        <div class="problem">
          <p role="alert">{explain(speech, error)}</p>
          {endsSession(error) && isGuest() ? (
            <button type="button" class="button" onClick={startAsNewGuest}>
              {say(SHELL.newGuest)}
            </button>
          ) : (
            <button type="button" class="button" onClick={onDismiss}>
              {say(SHELL.close)}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
