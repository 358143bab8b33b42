import type { JSX } from "preact";
import { useI18n } from "../words/i18n.ts";
import { Action } from "./action.tsx";
import "./stepper.css";

interface Props {
  at: number;
  count: number;
  onStep(at: number): void;
}

export function Stepper({ at, count, onStep }: Props): JSX.Element {
  const { say } = useI18n();
  const place = say("shell.step", { step: at + 1, count });
  return (
    <div class="stepper">
      <Action label={say("shell.previous")} repeats onPress={at > 0 && (() => onStep(at - 1))} />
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
      <Action label={say("shell.next")} repeats onPress={at + 1 < count && (() => onStep(at + 1))} />
    </div>
  );
}
