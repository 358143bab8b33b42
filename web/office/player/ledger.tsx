import type { JSX } from "preact";
import { CroupierError, type LedgerEntry, type Page, type WalletId } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { Input } from "../../page/field.tsx";
import { spendableChange } from "../../page/ledger.ts";
import type { Column } from "../../page/sheet.tsx";
import { RoundLink, Signed, Time, Typed } from "../parts/cells.tsx";
import { Filter, periodIn, TimeFields } from "../parts/filter.tsx";
import { money, spaced, titled } from "../parts/format.ts";
import { Paged } from "../parts/paged.tsx";
import { useStaff } from "../parts/staff.ts";

function columnsFor({ playerId, currency }: WalletId): Column<LedgerEntry>[] {
  function amountOf(entry: LedgerEntry): JSX.Element {
    const change = spendableChange(entry);
    if (change !== 0) return <Signed amount={change} currency={currency} />;
    return <span class="muted">↔ {money(entry.amount, currency)}</span>;
  }
  return [
    { name: "Time", cell: ({ at }) => <Time at={at} /> },
    {
      name: "Entry",
      cell: ({ type, from, to }) => (
        <span class="unbroken">
          {titled(type)}{" "}
          <small>
            {spaced(from)} → {spaced(to)}
          </small>
        </span>
      ),
    },
    { name: "Round", cell: ({ roundId }) => roundId && <RoundLink id={roundId} player={playerId} /> },
    { name: "Amount", figure: true, cell: amountOf },
    {
      name: "Balance",
      figure: true,
      cell: ({ balance }) => (balance === null ? "At the casino" : money(balance, currency)),
    },
    { name: "Meter", figure: true, cell: ({ meter }) => money(meter, currency) },
    { name: "In play", figure: true, cell: ({ inPlay }) => money(inPlay, currency) },
    { name: "Who", cell: ({ actor }) => <Typed text={actor.kind === "staff" ? actor.id : `the ${actor.kind}`} /> },
    { name: "Why", cell: ({ reference, reason }) => <Typed text={[reference, reason].filter(Boolean).join(" · ")} /> },
  ];
}

export function Ledger({ wallet }: { wallet: WalletId }): JSX.Element {
  const { staff } = useStaff();
  const { query } = usePlace();
  const { reference } = query;
  const period = periodIn(query);
  async function bookedBy(name: string): Promise<Page<LedgerEntry>> {
    try {
      return { items: [(await staff.reference(wallet, name)).entry], cursor: null };
    } catch (error) {
      if (error instanceof CroupierError && error.code === "not-found") return { items: [], cursor: null };
      throw error;
    }
  }
  return (
    <>
      <Filter>
        <TimeFields />
        <Input label="Or a reference" name="reference" size={14} />
      </Filter>
      <Paged
        what="ledger entries"
        ask={(page) => (reference ? bookedBy(reference) : staff.ledger(wallet, { ...period, ...page }))}
        inputs={[wallet, period, reference]}
        columns={columnsFor(wallet)}
      />
      <p class="muted">
        A sign shows what the player can spend going up or down. ↔ is a move that leaves that as it was.
      </p>
    </>
  );
}
