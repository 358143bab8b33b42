import type { ComponentChildren, JSX } from "preact";
import type { Currency } from "../../../client/index.ts";
import type { Funds } from "../../../domain/money.ts";
import { linkTo } from "../../page/address.ts";
import type { Column } from "../../page/sheet.tsx";
import { useGames } from "../../play/game.ts";
import { count, money, signed, spaced, titled } from "./format.ts";
import { dayAndTime } from "./time.ts";

/** Text that someone outside has typed. */
export function Typed({ text }: { text: string | null | undefined }): JSX.Element | null {
  return text ? <bdi class="user-text">{text}</bdi> : null;
}

export function Time({ at }: { at: string }): JSX.Element {
  return <time dateTime={at}>{dayAndTime(at)}</time>;
}

export function Signed({ amount, currency }: { amount: number; currency: Currency }): JSX.Element {
  return <span class={amount > 0 ? "good" : amount < 0 ? "bad" : undefined}>{signed(amount, currency)}</span>;
}

export function GameName({ id }: { id: string }): JSX.Element {
  return <>{useGames().nameOf(id)}</>;
}

/** Opens the wallet of that currency. */
export function PlayerLink({ playerId, currency }: { playerId: string; currency: Currency | null }): JSX.Element {
  return (
    <a href={linkTo(["players", playerId], { currency })}>
      <Typed text={playerId} />
    </a>
  );
}

/** Opens on that player's seat. The id is whole, so that what is read here can be searched for. */
export function RoundLink({ id, player }: { id: string; player: string | null | undefined }): JSX.Element {
  // The winnings that a grant has held belong to no one round.
  if (id === "") return <>free rounds</>;
  return (
    <a class="id" href={linkTo(["rounds", id], { player })}>
      {id}
    </a>
  );
}

const TONES = {
  good: ["settled", "done", "ok", "verified", "on", "open", "offered", "approved", "delivering"],
  warn: [
    "money owed",
    "betting",
    "playing",
    "pending",
    "queued",
    "running",
    "behind",
    "late",
    "never seen",
    "none-approved",
  ],
  bad: [
    ...["overpaying", "underpaying", "voided", "failed", "verification failed", "off", "disabled"],
    ...["stuck", "failing", "saw-fork", "unapproved", "excluded", "suspended"],
  ],
};

export function Status({ of }: { of: string }): JSX.Element {
  const [tone = "muted"] = Object.entries(TONES).find(([, names]) => names.includes(of)) ?? [];
  return <span class={`badge ${tone}`}>{spaced(of)}</span>;
}

const NAMES: Readonly<Record<string, string>> = {
  grossGamingRevenue: "Gross revenue",
  ggr: "Gross revenue",
  net: "Player’s net",
};

type Figure<Row> = { [Name in keyof Row]: Row[Name] extends number ? Name & string : never }[keyof Row];
type Columns<Row> = (...fields: Figure<Row>[]) => Column<Row>[];

/** Makes columns that are named after their fields, as the reports' CSV names them. With `totals`, each is added up. */
export function figuresIn<Row>(
  currency: Currency,
  { totals = false } = {},
): Record<"counts" | "amounts" | "signedAmounts", Columns<Row>> {
  const showing =
    (format: (value: number) => ComponentChildren): Columns<Row> =>
    (...fields) =>
      fields.map((field) => ({
        name: NAMES[field] ?? titled(field),
        figure: true,
        cell: (row) => format(row[field] as number),
        ...(totals && {
          total: (rows: readonly Row[]) => format(rows.reduce((sum, row) => sum + (row[field] as number), 0)),
        }),
      }));
  return {
    counts: showing(count),
    amounts: showing((amount) => money(amount, currency)),
    signedAmounts: showing((amount) => <Signed amount={amount} currency={currency} />),
  };
}

export const held = ({ balance, meter, inPlay }: Funds): number => balance + meter + inPlay;
