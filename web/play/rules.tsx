import type { ComponentChildren, JSX } from "preact";
import { Facts, type Pairs, Tiles } from "../page/sheet.tsx";
import type { Phrase } from "../words/catalogue.ts";
import { duration } from "../words/duration.ts";
import { useI18n } from "../words/i18n.ts";
import { useSession } from "./session.ts";
import "./controls.css";

interface Props {
  steps: readonly string[];
  /** The pay table. */
  children: ComponentChildren;
  returns: Pairs;
  aboutReturns?: Phrase;
  /** What the system does with a hand that has been left for `{time}`. */
  abandoned: Phrase;
  keys: readonly (readonly [key: string, ...does: Phrase[]])[];
}

export function RulesText({ steps, children, returns, aboutReturns, abandoned, keys }: Props): JSX.Element {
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
      <h3>{say("rules.returns")}</h3>
      <Tiles of={returns} />
      <p class="muted">{say(aboutReturns ?? "rules.bestPlay")}</p>
      <h3>{say("rules.interruptions")}</h3>
      <p>
        {say(abandoned, { time: duration(language, abandonSeconds) })} {say("rules.malfunction")}
      </p>
      <h3>{say("rules.keys")}</h3>
      <Facts of={keys.map(([key, ...does]) => [key, does.map((phrase) => say(phrase)).join(", ")])} />
    </>
  );
}
