import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "../../../play/session.ts";
import { useI18n } from "../../../words/i18n.ts";

const URGENT_SECONDS = 5;

export function Clock({ deadline, seconds }: { deadline: string; seconds: number }): JSX.Element {
  const { say } = useI18n();
  const { player } = useSession();
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((count) => count + 1), 200);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(seconds, Math.max(0, (Date.parse(deadline) - player.now()) / 1000));
  const whole = Math.ceil(left);
  return (
    <span
      class="clock"
      role="timer"
      aria-label={say("holdem.seconds", { seconds: whole })}
      data-urgent={left <= URGENT_SECONDS}
    >
      <svg viewBox="-20 -20 40 40" aria-hidden="true">
        <circle r="18" pathLength="1" stroke-dasharray={`${left / seconds} 1`} />
      </svg>
      {whole}
    </span>
  );
}
