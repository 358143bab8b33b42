import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ProtectionAnswer } from "../../client/index.ts";
import { useSession } from "../play/session.ts";
import { useI18n } from "../words/i18n.ts";

function asClock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

function Elapsed({ since }: { since: string }): JSX.Element {
  const { player } = useSession();
  const [now, setNow] = useState(player.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(player.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return <dd class="session-time">{asClock(now - Date.parse(since))}</dd>;
}

/** The time played and the net result, in view all the time where the casino wants them. */
export function SessionBar({ realityCheck }: Pick<ProtectionAnswer, "realityCheck">): JSX.Element | null {
  const { say, net } = useI18n();
  const { showSessionTime, showNetResult } = useSession().games;
  if (!showSessionTime && !showNetResult) return null;
  return (
    <dl class="session-bar">
      {showSessionTime && (
        <>
          <dt>{say("reality.time")}</dt>
          <Elapsed since={realityCheck.startedAt} />
        </>
      )}
      {showNetResult && (
        <>
          <dt>{say("reality.net")}</dt>
          <dd class="net-result">{net(realityCheck.net)}</dd>
        </>
      )}
    </dl>
  );
}
