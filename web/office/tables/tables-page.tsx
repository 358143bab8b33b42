import type { JSX } from "preact";
import type { Page, Table, TablesQuery } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { CurrencyField, Filter } from "../parts/filter.tsx";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS } from "../parts/use-fresh.ts";
import { OfferOpenTable, TABLE_COLUMNS } from "./columns.tsx";

const STATUSES = [
  ["", "open"],
  ["closed", "closed"],
] as const;

export function TablesPage(): JSX.Element {
  const { staff } = useStaff();
  const { currency, status, tableId } = usePlace().query;
  const asked = { currency, status } as TablesQuery;
  const only = async (id: string): Promise<Page<Table>> => ({ items: [(await staff.table(id)).table], cursor: null });
  return (
    <>
      <PageHeading title="Tables" actions={<OfferOpenTable currency={currency} />} />
      <Panel>
        <Filter>
          <CurrencyField all="Any" />
          <Choice label="Status" name="status" options={STATUSES} />
          <Input label="Or a table id" name="tableId" />
        </Filter>
        <Paged
          what="tables"
          ask={(page) => (tableId ? only(tableId) : staff.tables({ ...asked, ...page }))}
          inputs={[asked, tableId]}
          columns={TABLE_COLUMNS}
          everyMs={LIVE_MS}
        />
      </Panel>
    </>
  );
}
