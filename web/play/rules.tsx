import type { ComponentChildren, JSX } from "preact";
import { Facts, type Pairs, Tiles } from "../page/sheet.tsx";
import { duration } from "../words/duration.ts";
import { RULES } from "../words/rules.ts";
import { type Phrase, useI18n } from "../words/speech.ts";
import { useSession } from "./session.ts";
import "./controls.css";

interface Props {
  steps: readonly string[];
  /** The pay table. */
  children: ComponentChildren;
  returns: Pairs;
  /** What the system does with a hand that has been left for `{time}`. */
  abandoned: Phrase;
  keys: readonly (readonly [key: string, ...does: Phrase[]])[];
}

export function RulesText({ steps, children, returns, abandoned, keys }: Props): JSX.Element {
  const { say, language } = useI18n();
  const { abandonSeconds } = useSession().games.clocks;
  return (
    <>
      <ol class="rule-steps">
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {children}
      <h3>{say(RULES.returns)}</h3>
      <Tiles of={returns} />
      <p class="muted">{say(RULES.bestPlay)}</p>
      <h3>{say(RULES.interruptions)}</h3>
      <p>
        {say(abandoned, { time: duration(language, abandonSeconds) })} {say(RULES.malfunction)}
      </p>
      <h3>{say(RULES.keys)}</h3>
      <Facts of={keys.map(([key, ...does]) => [key, does.map((phrase) => say(phrase)).join(", ")])} />
    </>
  );
}
