import type { JSX } from "preact";
import type { Page, PlatformTransaction, TransactionsQuery } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { Sheet } from "../../page/sheet.tsx";
import { ANY, asOptions, Filter } from "../parts/filter.tsx";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import type { Casino } from "./health.tsx";
import { TRANSACTION_COLUMNS } from "./transactions.tsx";

/** One transaction, as a round or a player links to it. */
export function TransactionPage({ platform, id }: { platform: string; id: string }): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.transaction({ platform, id }), [platform, id], LIVE_MS);
  return (
    <>
      <PageHeading title={`Transaction with ${platform}`}>
        <code>{id}</code>
      </PageHeading>
      <Panel>
        <Shown of={answer}>
          {({ transaction }) => <Sheet label="The transaction" columns={TRANSACTION_COLUMNS} rows={[transaction]} />}
        </Shown>
      </Panel>
    </>
  );
}

const FATES = {
  stuck: "These wait for a person.",
  pending: "These are sent again by themselves, with growing pauses.",
};
const TYPES = asOptions(["bet", "win", "rollback"]);

/** A casino's waiting transactions, oldest first, as the address filters them. */
export function Waiting({ casino, status }: { casino: Casino; status: "pending" | "stuck" }): JSX.Element {
  const { staff } = useStaff();
  const platform = casino.name;
  const { type, playerId, id } = usePlace().query;
  const asked = { status, type, playerId } as TransactionsQuery;
  const only = async (id: string): Promise<Page<PlatformTransaction>> => ({
    items: [(await staff.transaction({ platform, id })).transaction],
    cursor: null,
  });
  return (
    <Panel>
      <p class="muted">
        {casino.retired
          ? `${platform} is retired, so nothing is sent to it. Settle these with the casino, and resolve them.`
          : FATES[status]}{" "}
        The oldest come first.
      </p>
      <Filter>
        <Choice label="Type" name="type" options={[ANY, ...TYPES]} />
        <Input label="Player" name="playerId" size={12} />
        <Input label="Or a transaction id" name="id" />
      </Filter>
      <Paged
        what={`${status} transactions`}
        ask={(page) => (id ? only(id) : staff.transactions(platform, { ...asked, ...page }))}
        inputs={[platform, asked, id]}
        columns={TRANSACTION_COLUMNS}
        everyMs={LIVE_MS}
      />
    </Panel>
  );
}
