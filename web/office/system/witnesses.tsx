import type { JSX } from "preact";
import type { LogStatus } from "../../../client/index.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Status, Time, Typed } from "../parts/cells.tsx";
import { count, lasting, NONE } from "../parts/format.ts";
import { Panel } from "../parts/panel.tsx";
import { dayAndTime } from "../parts/time.ts";

type Witness = LogStatus["witnesses"][number];

const COLUMNS: Column<Witness>[] = [
  {
    name: "Witness",
    cell: ({ name, url }) => (
      <>
        <Typed text={name} />
        <small>
          <Typed text={url} />
        </small>
      </>
    ),
  },
  { name: "Status", cell: ({ status }) => <Status of={status} /> },
  {
    name: "Behind",
    figure: true,
    cell: ({ lag, lagSeconds }) => (lag === 0 ? NONE : `${lasting(lagSeconds)}, ${count(lag)} entries`),
  },
  { name: "Last cosigned", cell: ({ cosignedAt }) => (cosignedAt ? <Time at={cosignedAt} /> : "Never") },
  {
    name: "Last error",
    cell: ({ lastError }) =>
      lastError ? (
        <>
          <Typed text={lastError.message} />
          <small class="unbroken">{dayAndTime(lastError.at)}</small>
        </>
      ) : (
        NONE
      ),
  },
];

export function Witnesses({ of }: { of: Witness[] }): JSX.Element | null {
  if (of.length === 0) return null;
  return (
    <Panel title="Witnesses">
      <Sheet label="witnesses" columns={COLUMNS} rows={of} />
    </Panel>
  );
}
