import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useI18n } from "../words/speech.ts";
import { Action } from "./action.tsx";
import "./stepper.css";

interface Props {
  at: number;
  count: number;
  onStep(at: number): void;
}

export function Stepper({ at, count, onStep }: Props): JSX.Element {
  const { say } = useI18n();
  const place = say(SHELL.step, { step: at + 1, count });
  return (
    <div class="stepper">
      <Action label={say(SHELL.previous)} repeats onPress={at > 0 && (() => onStep(at - 1))} />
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
      <Action label={say(SHELL.next)} repeats onPress={at + 1 < count && (() => onStep(at + 1))} />
    </div>
  );
}
