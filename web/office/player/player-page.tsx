import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Currency, PlayerOverview, RoundsQuery, WalletId } from "../../../client/index.ts";
import { ROUND_STATUSES } from "../../../domain/round-status.ts";
import { linkWith, usePlace } from "../../page/address.ts";
import { Choice } from "../../page/field.tsx";
import { useGames } from "../../play/game.ts";
import { OwedNotice } from "../casinos/owed.tsx";
import { EVENT_COLUMNS } from "../events/columns.tsx";
import { PlayerDataDialog } from "../exports/player-data-dialog.tsx";
import { Offer } from "../parts/act-dialog.tsx";
import { ANY, asOptions, Filter, GameField, periodIn, TimeFields } from "../parts/filter.tsx";
import { PLAY_MONEY } from "../parts/format.ts";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { Tabs } from "../parts/tabs.tsx";
import { dayAt, zonedTime } from "../parts/time.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { playedColumns } from "../rounds/columns.tsx";
import { Ledger } from "./ledger.tsx";
import type { OfPlayer } from "./player-dialog.tsx";
import { ExcludeDialog, ReinstateDialog, SuspendDialog } from "./protection-dialogs.tsx";
import { Standing } from "./standing.tsx";
import { Statement } from "./statement.tsx";
import { WalletPanel } from "./wallet-panel.tsx";

function Rounds({ wallet: { playerId, currency } }: { wallet: WalletId }): JSX.Element {
  const { staff } = useStaff();
  const games = useGames();
  const { query } = usePlace();
  const asked = { ...periodIn(query), game: query.game, status: query.status } as RoundsQuery;
  return (
    <>
      <Filter>
        <TimeFields of="Started" />
        <GameField />
        <Choice label="Status" name="status" options={[ANY, ...asOptions(ROUND_STATUSES)]} />
      </Filter>
      <Paged
        what="rounds"
        ask={(page) => staff.rounds(playerId, { ...asked, currency, ...page })}
        inputs={[playerId, currency, asked]}
        columns={playedColumns(games, playerId)}
      />
    </>
  );
}

/** Of all wallets, since an exclusion belongs to none. */
function Events({ wallet: { playerId } }: { wallet: WalletId }): JSX.Element {
  const { staff } = useStaff();
  return (
    <Paged
      what="significant events"
      ask={(page) => staff.significantEvents({ playerId, ...page })}
      inputs={[playerId]}
      columns={EVENT_COLUMNS}
    />
  );
}

const VIEWS = [
  { view: undefined, name: "Rounds", View: Rounds },
  { view: "ledger", name: "Ledger", View: Ledger },
  { view: "statement", name: "Statement", View: Statement },
  { view: "events", name: "Who did what", View: Events },
] as const;

/** Real money first, and then the wallet with most play. */
function mainCurrency({ wallets }: PlayerOverview): Currency | undefined {
  const weight = ({ currency, lifetime }: (typeof wallets)[number]): number =>
    currency === PLAY_MONEY ? -1 : lifetime.rounds;
  return wallets.toSorted((one, other) => weight(other) - weight(one))[0]?.currency;
}

function Wallets({ player }: OfPlayer): JSX.Element {
  const { catalogue, refresh } = useStaff();
  // The lists follow the funds, which are read every few seconds.
  const shownUpTo = useRef(player.lastSeenAt);
  useEffect(() => {
    if (shownUpTo.current !== player.lastSeenAt) refresh();
    shownUpTo.current = player.lastSeenAt;
  }, [player.lastSeenAt]);
  const { query } = usePlace();
  // Chosen once: another wallet that gains a round must not take this one's place while someone is working in it.
  const [first] = useState(mainCurrency(player) ?? catalogue.currencies[0] ?? PLAY_MONEY);
  const currency = query.currency && Object.hasOwn(catalogue.decimals, query.currency) ? query.currency : first;
  const chosen = VIEWS.find(({ view }) => view === query.view) ?? VIEWS[0];
  const tabs = VIEWS.map(({ view, name }) => ({
    name,
    href: linkWith({ view, currency, cursor: null }),
    current: view === chosen.view,
  }));
  return (
    <>
      <WalletPanel player={player} currency={currency} />
      <Panel>
        <Tabs label="Records" tabs={tabs} />
        <chosen.View wallet={{ playerId: player.playerId, currency }} />
      </Panel>
    </>
  );
}

function Actions({ player }: OfPlayer): JSX.Element {
  return (
    <>
      {player.known && (
        <Offer to="startExport" label="Download all data">
          <PlayerDataDialog playerId={player.playerId} />
        </Offer>
      )}
      {player.suspended ? (
        <Offer to="reinstate" label="Reinstate">
          <ReinstateDialog player={player} />
        </Offer>
      ) : (
        <Offer to="suspend" label="Suspend" look="danger">
          <SuspendDialog player={player} />
        </Offer>
      )}
      {player.exclusion?.until !== null && (
        <Offer to="exclude" label="Exclude" look="danger">
          <ExcludeDialog player={player} />
        </Offer>
      )}
    </>
  );
}

export function PlayerPage({ playerId }: { playerId: string }): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.player(playerId), [playerId], LIVE_MS);
  const { firstSeenAt, lastRoundAt } = answer.value ?? {};
  return (
    <>
      <PageHeading title={`Player ${playerId}`} actions={answer.value && <Actions player={answer.value} />}>
        {firstSeenAt && (
          <span class="muted">
            Since {dayAt(firstSeenAt)}, {lastRoundAt ? `last played ${zonedTime(lastRoundAt)}` : "has never played"}
          </span>
        )}
      </PageHeading>
      <Shown of={answer}>
        {(player) => (
          <>
            <Standing player={player} />
            <OwedNotice
              owed={player.wallets.flatMap(({ owed }) => owed ?? [])}
              hasMore={player.wallets.some(({ moreOwed }) => moreOwed)}
            />
            <Wallets player={player} />
          </>
        )}
      </Shown>
    </>
  );
}
