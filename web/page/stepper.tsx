import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useSpeech } from "../words/speech.ts";
import "./stepper.css";

interface Props {
  at: number;
  count: number;
  onStep(at: number): void;
}

export function Stepper({ at, count, onStep }: Props): JSX.Element {
  const { say } = useSpeech();
  const button = (to: number, text: string): JSX.Element => {
    const possible = to >= 0 && to < count;
    return (
      <button type="button" class="button" aria-disabled={!possible} onClick={() => possible && onStep(to)}>
        {text}
      </button>
    );
  };
  const place = say(SHELL.step, { step: at + 1, count });
  return (
    <div class="stepper">
      {button(at - 1, say(SHELL.previous))}
      <label>
        {place}
        <input
          type="range"
          min={0}
          max={count - 1}
          value={at}
          onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
        />
      </label>
      {button(at + 1, say(SHELL.next))}
    </div>
  );
}
