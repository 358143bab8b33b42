import type { JSX } from "preact";
import { usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { ANY, CurrencyField, Filter, PlatformField, periodIn, TimeFields } from "../parts/filter.tsx";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS } from "../parts/use-fresh.ts";
import { EVENT_COLUMNS, typeName } from "./columns.tsx";
import { EVENT_TYPES } from "./types.ts";

export function EventsPage(): JSX.Element {
  const { staff } = useStaff();
  const { query } = usePlace();
  const { type, actorId, playerId, currency, platform } = query;
  const asked = { ...periodIn(query), type, actorId, playerId, currency, platform };
  const types = [...new Set([...EVENT_TYPES, ...(type ? [type] : [])])].map((each) => [each, typeName(each)] as const);
  return (
    <>
      <PageHeading title="Significant events" />
      <Panel>
        <Filter>
          <TimeFields />
          <Choice label="Type" name="type" options={[ANY, ...types]} />
          <Input label="Member of staff" name="actorId" size={12} />
          <Input label="Player" name="playerId" size={12} />
          <CurrencyField all="All real money" />
          <PlatformField />
        </Filter>
        <Paged
          what="significant events"
          ask={(page) => staff.significantEvents({ ...asked, ...page })}
          inputs={[asked]}
          columns={EVENT_COLUMNS}
          everyMs={query.cursor ? undefined : LIVE_MS}
        />
      </Panel>
    </>
  );
}
