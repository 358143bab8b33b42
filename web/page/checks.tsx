import type { JSX } from "preact";
import { useI18n } from "../words/i18n.ts";

export function Checks({ checks }: { checks: readonly { ok: boolean; text: string }[] }): JSX.Element {
  const { say } = useI18n();
  return (
    <ul class="checks">
      {checks.map(({ ok, text }) => (
        <li key={text} class={ok ? undefined : "bad"}>
          <svg
            class={ok ? "good" : "bad"}
            viewBox="0 0 20 20"
            role="img"
            aria-label={say(ok ? "shell.passed" : "shell.failed")}
          >
            <path d={ok ? "m4 11 4 4 8-9" : "m5 5 10 10m0-10L5 15"} />
          </svg>
          {text}
        </li>
      ))}
    </ul>
  );
}
