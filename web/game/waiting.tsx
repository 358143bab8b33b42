import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useSpeech } from "../words/speech.ts";
import { explain } from "./explain.ts";

export function Problem({ error }: { error: unknown }): JSX.Element | null {
  const speech = useSpeech();
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {explain(speech, error)}
    </p>
  );
}

/** Stands in for something that has not loaded, or could not. */
export function Waiting({ error }: { error: unknown }): JSX.Element {
  const { say } = useSpeech();
  return error ? <Problem error={error} /> : <p class="muted waiting">{say(SHELL.loading)}</p>;
}
