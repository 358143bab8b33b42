import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Protection } from "../../client/index.ts";
import { Action } from "../page/action.tsx";
import { ExplainContext, Problem } from "../page/problem.tsx";
import { endsSession } from "../play/explain.ts";
import { useSession } from "../play/session.ts";
import { useI18n } from "../words/i18n.ts";

/** With less than this in all, a guest cannot afford a round of every game. */
const LEAST_PLAYABLE_FUNDS = 600;

interface Props {
  error: unknown;
  online: boolean;
  ifAway: string | null;
  onNewGuest: (() => void) | null;
}

export function Notices({ error, online, ifAway, onNewGuest }: Props): JSX.Element {
  const { say } = useI18n();
  const explain = useContext(ExplainContext);
  const { wallet, report } = useSession();
  const broke = (wallet.balance ?? 0) + wallet.meter + wallet.inPlay < LEAST_PLAYABLE_FUNDS;
  const ended = endsSession(error);
  const withHand = (text: string): string => (ifAway ? `${text} ${ifAway}` : text);
  return (
    <div class="notices">
      <Problem error={!online && withHand(say("shell.offline"))} />
      {Boolean(error) && (
        <div class="problem">
          <p role="alert">{ended && !onNewGuest ? withHand(explain(error)) : explain(error)}</p>
          {onNewGuest && (ended || broke) && <Action label={say("shell.newGuest")} onPress={onNewGuest} />}
          {!ended && <Action label={say("shell.close")} onPress={() => report(null)} />}
        </div>
      )}
    </div>
  );
}

/** Why no bet will be taken, said before one is tried. */
export function Restrictions({ protection }: { protection: Protection | undefined }): JSX.Element {
  const { say, time } = useI18n();
  const { paused } = useSession();
  const until = protection?.exclusion?.until;
  const reasons = [
    protection?.exclusion && say("refusal.excluded"),
    until && say("figures.until", { time: time(until) }),
    protection?.suspended && say("refusal.suspended"),
    paused && say("shell.paused"),
  ];
  return (
    <p class="restrictions" aria-live="polite">
      {reasons.filter(Boolean).join(" ")}
    </p>
  );
}
