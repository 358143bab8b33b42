import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { CroupierError, type Games } from "../../client/index.ts";
import { Dialog } from "../page/dialog.tsx";
import { useAnswer } from "../page/use-answer.ts";
import { endsSession, shortageIn } from "../play/explain.ts";
import { type Session, SessionContext, type Stake } from "../play/session.ts";
import { useSettling } from "../play/use-settling.ts";
import type { Phrase } from "../words/catalogue.ts";
import { useI18n } from "../words/i18n.ts";
import { Footer } from "./brand.tsx";
import { CasinoNotice } from "./casino-notice.tsx";
import { tellParent, useParentCommands, useParentNews } from "./frame.ts";
import { Header } from "./header.tsx";
import type { Launch } from "./launch.ts";
import { Notices, Restrictions } from "./notices.tsx";
import { History } from "./panels/history.tsx";
import { Limits } from "./panels/limits.tsx";
import { RealityCheck } from "./panels/reality-check.tsx";
import { useRealityCheck } from "./panels/use-reality-check.ts";
import { SessionBar } from "./session-bar.tsx";
import type { Player } from "./sign-in.ts";
import { useTabs } from "./tabs.ts";
import { usePanel } from "./use-panel.ts";
import { useWallet } from "./use-wallet.ts";
import "./shell.css";

const REFUSED_FOR_PROTECTION = ["excluded", "suspended", "limit-reached"];
const NO_STAKE: Stake = { total: 0, round: null, lastRound: null, ifAway: null };

interface Props {
  visit: Player & { games: Games };
  launch: Launch | null;
  onLanguage(language: string): void;
  /** Null for a casino's player. */
  onNewGuest: (() => void) | null;
}

export function Shell({ visit, launch, onLanguage, onNewGuest }: Props): JSX.Element {
  const { player, games } = visit;
  const { say } = useI18n();
  const { tabs, tab, id, stopped } = useTabs(games, launch);
  const place = stopped ? "stopped" : tab.path;
  const address = `${place}/${id}`;
  const [error, report] = useState<unknown>(visit.startedAnew && say("shell.guestAnew"));
  const [online, setOnline] = useState(true);
  const [seen, setSeen] = useState({ address, stake: NO_STAKE });
  const stake = seen.address === address ? seen.stake : NO_STAKE;
  const [waits, setWaits] = useState<{ phrase: Phrase }[]>([]);
  const { panel, open, close } = usePanel();
  const protection = useAnswer(player.protection, []);
  const reminder = useRealityCheck(player, visit.wallet.playerId, protection.value, games.realityCheckMinutes);
  const reminding = reminder.due && !stake.round && !panel && !stopped;
  const funds = useWallet(player, visit.wallet, report, shortageIn(error) !== null);
  const settling = useSettling();
  const main = useRef<HTMLElement>(null);

  const session: Session = {
    ...funds,
    player,
    games,
    protection: protection.value?.protection,
    paused: useParentCommands(games.frameOrigins, funds.refreshWallet),
    settling,
    report,
    showWait(phrase) {
      const wait = { phrase };
      setWaits((others) => [...others, wait]);
      return () => setWaits((all) => all.filter((each) => each !== wait));
    },
    setOnline,
    setStake: (next) => setSeen({ address, stake: next }),
    openRound: (roundId) => open({ name: "history", roundId }),
  };
  useParentNews(session, seen.stake, seen.address);

  const leftBehind = useRef(seen);
  leftBehind.current = seen;
  useLayoutEffect(
    () => () => {
      report(leftBehind.current.address === address && leftBehind.current.stake.ifAway);
      setOnline(true);
      // Enter would otherwise follow the link again rather than deal.
      main.current?.focus({ preventScroll: true });
    },
    [address],
  );
  // Whatever comes into view may lie under a finger that has just tapped what was there before.
  useLayoutEffect(() => settling.start, [address, panel === null, reminding, session.paused]);

  const ended = endsSession(error);
  useEffect(() => {
    if (ended) tellParent(games.frameOrigins, { type: "session-expired" });
  }, [ended]);
  useEffect(() => {
    if (error instanceof CroupierError && REFUSED_FOR_PROTECTION.includes(error.code)) protection.reload();
  }, [error]);
  // A round changes the net result and what is left of a limit. At a shared table its payment can come after its end.
  useEffect(() => {
    const followsRounds = games.showNetResult || Boolean(session.protection?.limits.length);
    if (followsRounds && !stake.round) protection.reload();
  }, [stake.lastRound?.id, stake.lastRound?.status, funds.wallet.inPlay]);

  return (
    <SessionContext.Provider value={session}>
      <div class="shell">
        <Header
          launch={launch}
          tabs={tabs}
          place={place}
          totalBet={stake.total}
          onPanel={(name) => open({ name })}
          onLanguage={onLanguage}
        >
          {protection.value && <SessionBar realityCheck={protection.value.realityCheck} />}
        </Header>
        <main ref={main} tabIndex={-1}>
          <Restrictions />
          <CasinoNotice />
          <Notices
            launch={launch}
            waitingFor={waits[0]?.phrase}
            error={error}
            online={online}
            ifAway={stake.ifAway}
            onNewGuest={onNewGuest}
          />
          {stopped ? <h1 class="stopped">{say("reality.stopped")}</h1> : <tab.Page key={address} id={id} />}
        </main>
        <Footer brand={games.brand} />
      </div>
      {panel?.name === "rules" && (
        <Dialog title={`${say("shell.rules")}: ${tab.game.name}`} onClose={close}>
          <tab.Rules />
        </Dialog>
      )}
      {panel?.name === "history" && <History first={panel.roundId} onClose={close} />}
      {panel?.name === "limits" && <Limits reminder={reminder} protection={protection} onClose={close} />}
      {reminding && <RealityCheck onClose={reminder.acknowledge} />}
    </SessionContext.Provider>
  );
}
