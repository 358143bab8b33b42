import type { JSX } from "preact";
import { SHELL } from "../words/shell.ts";
import { useI18n } from "../words/speech.ts";

export function Checks({ checks }: { checks: readonly { ok: boolean; text: string }[] }): JSX.Element {
  const { say } = useI18n();
  return (
    <ul class="checks">
      {checks.map(({ ok, text }) => (
        <li key={text}>
          <svg
            class={ok ? "good" : "bad"}
            viewBox="0 0 20 20"
            role="img"
            aria-label={say(ok ? SHELL.passed : SHELL.failed)}
          >
            <path d={ok ? "m4 11 4 4 8-9" : "m5 5 10 10m0-10L5 15"} />
          </svg>
          {text}
        </li>
      ))}
    </ul>
  );
}
