import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Page, Table } from "../../../../client/index.ts";
import { Action } from "../../../page/action.tsx";
import { linkTo } from "../../../page/address.ts";
import { Loading, Problem } from "../../../page/problem.tsx";
import { useAttempt } from "../../../page/use-answer.ts";
import { useSession } from "../../../play/session.ts";
import { useWatch } from "../../../play/use-watch.ts";
import { useI18n } from "../../../words/i18n.ts";
import { limitsWithin } from "./cap.ts";
import { isFull, isSeated } from "./prompt.ts";
import "./lobby.css";

function TableCard({ table }: { table: Table }): JSX.Element {
  const { say, money } = useI18n();
  const { player, games } = useSession();
  const { minAnte, maxAnte } = limitsWithin(table.limits, games.maxRoundStake);
  const joining = useAttempt();
  const address = linkTo(["tables", table.id]);
  const taken = table.seats.filter((seat) => seat.taken).length;
  const join = (): void =>
    joining.run(() =>
      player.holdem.join({ table, round: null, lastRound: null }, {}).then(() => location.assign(address)),
    );
  return (
    <li class="lobby-table">
      <span class="lobby-felt" aria-hidden="true">
        {table.seats.map((seat) => (
          <span key={seat.seat} data-taken={seat.taken} style={{ "--turn": (seat.seat - 0.5) / table.seats.length }} />
        ))}
      </span>
      <h2>{table.name}</h2>
      <p class="muted">
        {say("holdem.spot.ante")} {money(minAnte)} – {money(maxAnte)}
        <br />
        {say("holdem.seatsTaken", { taken, seats: table.seats.length })}
        {table.withheldSeeds.cancelled > 0 && (
          <>
            <br />
            {say("holdem.withheldSeeds", table.withheldSeeds)}
          </>
        )}
      </p>
      <div class="row">
        {!isSeated(table) && !isFull(table) && (
          <Action look="button primary" label={say("holdem.join")} onPress={!joining.busy && join} />
        )}
        <a class="button" href={address}>
          {say(isSeated(table) ? "holdem.back" : "holdem.watch")}
        </a>
      </div>
      <Problem error={joining.error} />
    </li>
  );
}

export function Lobby(): JSX.Element {
  const { say } = useI18n();
  const { player } = useSession();
  // The first page is watched. Later ones are read once, when they are asked for.
  const [first, setFirst] = useState<Page<Table> | null>(null);
  const [fault, setFault] = useState<unknown>(null);
  useWatch((paused) =>
    player.holdem.watchTables({ paused, onChange: setFirst, onError: setFault, onRead: () => setFault(null) }),
  );
  const [later, setLater] = useState<Page<Table> | null>(null);
  const paging = useAttempt();
  const cursor = (later ?? first)?.cursor;
  const readOn = async (after: string): Promise<void> => {
    const page = await player.holdem.tables({ cursor: after });
    setLater({ ...page, items: [...(later?.items ?? []), ...page.items] });
  };
  const more = cursor ? () => paging.run(() => readOn(cursor)) : null;
  const rest = later?.items.filter(({ id }) => !first?.items.some((table) => table.id === id)) ?? [];
  const items = first && [...first.items, ...rest];
  const error = fault ?? paging.error;
  return (
    <div class="lobby stack">
      <h1>{say("holdem.tables")}</h1>
      <p class="muted">{say(items?.length === 0 && !more ? "holdem.noTables" : "holdem.lobby")}</p>
      <ul>
        {items?.map((table) => (
          <TableCard key={table.id} table={table} />
        ))}
      </ul>
      {items ? <Problem error={error} /> : <Loading error={error} />}
      {more && <Action label={say("shell.more")} onPress={more} />}
    </div>
  );
}
