import type { JSX } from "preact";
import type { Export, ExportTerms } from "../../../client/index.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { linkTo, usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { saveText } from "../../page/save.ts";
import type { Column } from "../../page/sheet.tsx";
import { Task } from "../../page/task.tsx";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { Time, Typed } from "../parts/cells.tsx";
import { CurrencyField, Filter, PlatformField } from "../parts/filter.tsx";
import { pasted } from "../parts/format.ts";
import { Paged } from "../parts/paged.tsx";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { Files, isOver, POLL_MS, Progress } from "./job.tsx";

const KINDS: Record<Export["kind"], string> = {
  rounds: "Rounds",
  "game-play": "Game play, with cards and choices",
  ledger: "Ledger",
  balances: "Balances",
  "significant-events": "Significant events",
  "platform-transactions": "Casino wallet transactions",
  "player-data": "All data on a player",
};
const FORMATS: Record<Export["format"], string> = { csv: "CSV", jsonl: "JSON Lines" };

const COLUMNS: Column<Export>[] = [
  { name: "Asked for", cell: ({ requestedAt }) => <Time at={requestedAt} /> },
  {
    name: "What",
    cell: ({ kind, currency, platform, playerId, from, to, final }) => (
      <>
        <Typed text={[KINDS[kind], currency, platform, playerId].filter(Boolean).join(", ")} />
        {kind !== "player-data" && <small>{`${from} to ${to}${final ? "" : ", not final"}`}</small>}
      </>
    ),
  },
  {
    name: "Who and why",
    cell: ({ requestedBy, requestReason }) => (
      <>
        <Typed text={requestedBy} />
        <small>
          <Typed text={requestReason} />
        </small>
      </>
    ),
  },
  { name: "Status", cell: (job) => <Progress job={job} /> },
  { name: "Files", cell: (job) => <Files key={job.id} job={job} /> },
];

function StartDialog(): JSX.Element {
  const { staff, me } = useStaff();
  const today = dayOf(staff.now(), me.timeZone);
  async function act({ values, options }: Filled): Promise<string> {
    const playerId = values.playerId && pasted(values.playerId);
    await staff.startExport({ ...values, playerId } as ExportTerms, options);
    location.assign(linkTo(["exports"]));
    return "The export has started.";
  }
  // A player's data has no period, and is asked for on their page.
  const kinds = Object.entries(KINDS).filter(([kind]) => kind !== "player-data");
  return (
    <ActDialog title="Start an export" confirm="Start" act={act}>
      <div class="fields">
        <Choice label="Kind" name="kind" options={kinds} />
        <Choice label="Format" name="format" options={Object.entries(FORMATS)} />
        <Input label="First day" name="from" type="date" required defaultValue={today} />
        <Input label="Last day" name="to" type="date" required defaultValue={today} />
        <CurrencyField all="All real money" />
        <PlatformField />
        <Input label="Player id (optional)" name="playerId" autocomplete="off" />
      </div>
      <p class="muted">Days are those of the books, in {me.timeZone}.</p>
    </ActDialog>
  );
}

export function ExportsPage(): JSX.Element {
  const { staff, casino, platforms } = useStaff();
  const { platform } = usePlace().query;
  const saveKey = async (): Promise<void> => saveText("public-key.pem", (await staff.exportKey()).publicKey);
  const start = (
    <Offer to="startExport" label="Start an export" look="primary">
      <StartDialog />
    </Offer>
  );
  return (
    <>
      <PageHeading title="Exports" actions={start} />
      <Panel>
        {casino === null && platforms.length > 0 && (
          <Filter>
            <PlatformField />
          </Filter>
        )}
        <Paged
          what="exports"
          ask={(page) => staff.exports({ ...page, platform })}
          inputs={[platform]}
          columns={COLUMNS}
          everyMs={({ items }) => (items.every(isOver) ? undefined : POLL_MS)}
        />
        <div class="muted">
          Save each export’s files in a folder of their own, and check them with{" "}
          <code>croupier verify MANIFEST --key public-key.pem</code>.{" "}
          <Task look="link" label="Download the public key" run={saveKey} />
        </div>
      </Panel>
    </>
  );
}
