import type { JSX } from "preact";
import { usePlace } from "../../page/address.ts";
import { Input } from "../../page/field.tsx";
import { CurrencyField, Filter, PlatformField, periodIn, TimeFields } from "../parts/filter.tsx";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS } from "../parts/use-fresh.ts";
import { EVENT_COLUMNS } from "./columns.tsx";

/** Suggestions only: any type can be typed. */
const USUAL_TYPES = [
  ...["adjustment", "void", "negative-balance", "large-win", "large-wager", "large-deposit", "large-withdrawal"],
  ...["excluded", "limit-set", "suspended", "reinstated", "sessions-closed", "export", "rtp-breach"],
  ...["table-opened", "table-changed", "table-closed", "game-disabled", "game-enabled", "play-disabled"],
  ...["play-enabled", "setting-changed", "software-changed", "software-check-failed", "outage"],
];

export function EventsPage(): JSX.Element {
  const { staff } = useStaff();
  const { query } = usePlace();
  const { playerId, currency, platform } = query;
  // As the list shows it, "Large win", or as the export does.
  const type = query.type?.toLowerCase().replaceAll(" ", "-");
  const asked = { ...periodIn(query), type, playerId, currency, platform };
  return (
    <>
      <PageHeading title="Significant events" />
      <Panel>
        <Filter>
          <TimeFields />
          <Input label="Type" name="type" list="event-types" size={14} autocomplete="off" />
          <datalist id="event-types">
            {USUAL_TYPES.toSorted().map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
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
