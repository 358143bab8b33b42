import type { JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { Action } from "../page/action.tsx";
import { ExplainContext, Problem } from "../page/problem.tsx";
import { endsSession, shortageIn } from "../play/explain.ts";
import { useSession } from "../play/session.ts";
import type { Phrase } from "../words/catalogue.ts";
import { useI18n } from "../words/i18n.ts";
import { CasinoButton } from "./header.tsx";
import type { Launch } from "./launch.ts";

/** With less than this in all, a guest cannot afford a round of every game. */
const LEAST_PLAYABLE_FUNDS = 600;

/** Takes "you have too little" away once more money has come. */
function useEndOfShortage(error: unknown): void {
  const { wallet, report } = useSession();
  const balance = wallet.balance ?? 0;
  const before = useRef(balance);
  useEffect(() => {
    const shortage = shortageIn(error);
    // The refusal can know of a later balance than the page did.
    if (shortage && balance > Math.max(before.current, Number(shortage.facts.available ?? 0))) report(null);
    before.current = balance;
  }, [balance]);
}

interface Props {
  launch: Launch | null;
  waitingFor: Phrase | undefined;
  error: unknown;
  online: boolean;
  ifAway: string | null;
  onNewGuest: (() => void) | null;
}

export function Notices({ launch, waitingFor, error, online, ifAway, onNewGuest }: Props): JSX.Element {
  const { say } = useI18n();
  const explain = useContext(ExplainContext);
  const { wallet, games, report } = useSession();
  useEndOfShortage(error);
  const broke = (wallet.balance ?? 0) + wallet.meter + wallet.inPlay < LEAST_PLAYABLE_FUNDS;
  const ended = endsSession(error);
  const withHand = (text: string): string => (ifAway ? `${text} ${ifAway}` : text);
  return (
    <div class="notices">
      <p class="waiting" aria-live="polite">
        {online && waitingFor && say(waitingFor)}
      </p>
      <Problem error={!online && withHand(say("shell.offline"))} />
      {Boolean(error) && (
        <div class="problem">
          <p role="alert">{ended && !onNewGuest ? withHand(explain(error)) : explain(error)}</p>
          {onNewGuest && (ended || broke) && <Action label={say("shell.newGuest")} onPress={onNewGuest} />}
          {shortageIn(error) && (
            <CasinoButton to="deposit" launch={launch} origins={games.frameOrigins} look="button primary" />
          )}
          {!ended && <Action label={say("shell.close")} onPress={() => report(null)} />}
        </div>
      )}
    </div>
  );
}

/** Why no bet will be taken, said before one is tried. */
export function Restrictions(): JSX.Element {
  const { say, time } = useI18n();
  const { protection, paused } = useSession();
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
