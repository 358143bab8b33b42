import type { JSX } from "preact";
import type { SignificantEvent } from "../../../client/index.ts";
import { linkTo } from "../../page/address.ts";
import type { Column } from "../../page/sheet.tsx";
import { GameName, PlayerLink, RoundLink, Time, Typed } from "../parts/cells.tsx";
import { money, signed, titled } from "../parts/format.ts";
import { changesIn } from "./changes.ts";

/** Where a type of event is dealt with, by how its name starts. */
const SECTIONS: readonly (readonly [RegExp, string, string])[] = [
  [/^export/, "exports", "Exports"],
  [/^rtp-/, "reports", "Reports"],
  [/^(platform|transaction)-/, "casinos", "Casinos"],
  [/^(webhook|software|log)-/, "system", "System"],
];

function Subject({ event }: { event: SignificantEvent }): JSX.Element {
  const { type, playerId, currency, roundId, game, reference } = event;
  if (type.startsWith("table-") && reference) {
    return (
      <a href={linkTo(["tables"], { tableId: reference })}>
        Table <span class="id">{reference}</span>
      </a>
    );
  }
  const [, section, name] = SECTIONS.find(([start]) => start.test(type)) ?? [];
  const view = section === "reports" ? { report: "rtp", currency } : {};
  const parts = [
    playerId !== null && <PlayerLink playerId={playerId} currency={currency} />,
    roundId ? <RoundLink id={roundId} player={playerId} /> : game && <GameName id={game} />,
    section && <a href={linkTo([section], view)}>{name}</a>,
  ].filter(Boolean);
  return (
    <>
      {parts.flatMap((part, place) => [place > 0 && " · ", part])}
      {reference && (
        <small>
          <Typed text={reference} />
        </small>
      )}
    </>
  );
}

function amountOf({ type, amount, currency }: SignificantEvent): string | null {
  if (amount === null || currency === null) return null;
  return (type === "adjustment" || type === "void" ? signed : money)(amount, currency);
}

export const typeName = (type: string): string => titled(type).replace("Rtp", "RTP");

export const whoOf = ({ actor, actorId }: SignificantEvent): string =>
  actor === "staff" && actorId ? actorId : `the ${actor}`;

export const EVENT_COLUMNS: Column<SignificantEvent>[] = [
  { name: "Time", cell: ({ at }) => <Time at={at} /> },
  {
    name: "Event",
    cell: (event) => (
      <>
        <b>{typeName(event.type)}</b>
        <small>
          <Typed text={changesIn(event).join(" · ")} />
        </small>
      </>
    ),
  },
  { name: "Concerns", cell: (event) => <Subject event={event} /> },
  { name: "Amount", figure: true, cell: amountOf },
  {
    name: "Who",
    cell(event) {
      const who = <Typed text={whoOf(event)} />;
      return event.actor === "staff" && event.actorId ? (
        <a href={linkTo(["events"], { actorId: event.actorId })}>{who}</a>
      ) : (
        who
      );
    },
  },
  { name: "Why", cell: ({ reason }) => <Typed text={reason} /> },
];
