import type { JSX } from "preact";
import type { AllRoundsQuery } from "../../../client/index.ts";
import { ROUND_STATUSES } from "../../../domain/round-status.ts";
import { usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import {
  ANY,
  asOptions,
  CurrencyField,
  Filter,
  GameField,
  PlatformField,
  periodIn,
  TimeFields,
} from "../parts/filter.tsx";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS } from "../parts/use-fresh.ts";
import { LISTED_COLUMNS } from "./columns.tsx";

export function RoundsPage(): JSX.Element {
  const { staff } = useStaff();
  const { query } = usePlace();
  const { game, status, tableId, currency, platform } = query;
  const asked = { ...periodIn(query), game, status, tableId, currency, platform } as AllRoundsQuery;
  return (
    <>
      <PageHeading title="Rounds" />
      <Panel>
        <Filter>
          <TimeFields of="Ended" />
          <GameField />
          <Choice label="Status" name="status" options={[ANY, ...asOptions(["open", ...ROUND_STATUSES])]} />
          <CurrencyField all="Any" />
          <PlatformField />
          <Input label="Table id" name="tableId" size={8} />
        </Filter>
        <Paged
          what="rounds"
          ask={(page) => staff.allRounds({ ...asked, ...page })}
          inputs={[asked]}
          columns={LISTED_COLUMNS}
          everyMs={status === "open" ? LIVE_MS : undefined}
        />
      </Panel>
    </>
  );
}
