import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePath } from "../page/address.ts";
import type { Language } from "../words/speech.ts";
import { Header, type Panel } from "./header.tsx";
import { Lobby } from "./holdem/lobby.tsx";
import { TablePage } from "./holdem/table-page.tsx";
import { MachinePage } from "./machine/machine-page.tsx";
import { Notices } from "./notices.tsx";
import { History } from "./panels/history.tsx";
import { Limits } from "./panels/limits.tsx";
import { RealityCheck, Stopped } from "./panels/reality-check.tsx";
import { Rules } from "./panels/rules.tsx";
import { useRealityCheck } from "./panels/use-reality-check.ts";
import { type Session, SessionContext, type Stake } from "./session.ts";
import type { Arrival } from "./sign-in.ts";
import { useWallet } from "./use-wallet.ts";
import "./floor.css";

const NO_STAKE: Stake = { total: 0, inHand: false };

function Place({ place, tableId }: { place: string; tableId: string | undefined }): JSX.Element {
  if (place === "deuces-wild") return <MachinePage />;
  if (place === "stopped") return <Stopped />;
  if (place === "holdem") return <TablePage id="heads-up" />;
  return tableId ? <TablePage id={tableId} /> : <Lobby />;
}

interface Props {
  arrival: Arrival;
  onLanguage(language: Language): void;
}

export function Floor({ arrival: { player, games, wallet: first }, onLanguage }: Props): JSX.Element {
  const [asked, tableId] = usePath();
  const place = ["tables", "deuces-wild", "stopped"].find((known) => known === asked) ?? "holdem";
  const address = `${place}/${tableId}`;
  const [error, report] = useState<unknown>(null);
  const [online, setOnline] = useState(true);
  const [stake, setStake] = useState(NO_STAKE);
  const [panel, setPanel] = useState<{ name: Panel; roundId?: string } | null>(null);
  const reminder = useRealityCheck(player);
  const main = useRef<HTMLElement>(null);
  const close = (): void => setPanel(null);

  useLayoutEffect(
    () => () => {
      setStake(NO_STAKE);
      report(null);
      setOnline(true);
      // Enter would otherwise follow the link again rather than deal.
      main.current?.focus({ preventScroll: true });
    },
    [address],
  );

  const session: Session = {
    ...useWallet(player, first),
    player,
    games,
    report,
    setOnline,
    setStake,
    openRound: (roundId) => setPanel({ name: "history", roundId }),
  };
  return (
    <SessionContext.Provider value={session}>
      <div class="floor">
        <Header place={place} totalBet={stake.total} onPanel={(name) => setPanel({ name })} onLanguage={onLanguage} />
        <main ref={main} tabIndex={-1}>
          <Notices error={error} online={online} onDismiss={() => report(null)} />
          <Place key={address} place={place} tableId={tableId} />
        </main>
      </div>
      {panel?.name === "rules" && <Rules place={place} onClose={close} />}
      {panel?.name === "history" && <History first={panel.roundId} onClose={close} />}
      {panel?.name === "limits" && <Limits reminder={reminder} onClose={close} />}
      {reminder.due && !stake.inHand && !panel && place !== "stopped" && (
        <RealityCheck onClose={reminder.acknowledge} />
      )}
    </SessionContext.Provider>
  );
}
