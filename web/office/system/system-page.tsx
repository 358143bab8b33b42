import type { JSX } from "preact";
import type { LogStatus, Software } from "../../../client/index.ts";
import { Facts, Sheet, Tiles } from "../../page/sheet.tsx";
import { Task } from "../../page/task.tsx";
import { Status } from "../parts/cells.tsx";
import { Mistake } from "../parts/explain.ts";
import { count, lasting } from "../parts/format.ts";
import { Empty, PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useMay } from "../parts/roles.ts";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { StandingAudit } from "./audit.tsx";
import { WEBHOOK_COLUMNS } from "./webhooks.tsx";
import { Witnesses } from "./witnesses.tsx";

function LogFacts({ log: { origin, size, lagSeconds, booksBehind } }: { log: LogStatus }): JSX.Element {
  return (
    <>
      <Tiles
        of={[
          ["Entries", count(size)],
          ["Lag", lasting(lagSeconds)],
          ["Not yet counted", count(booksBehind)],
        ]}
      />
      <Facts of={[["Origin", origin ? <code key="origin">{origin}</code> : "None until the first checkpoint"]]} />
    </>
  );
}

function SoftwareFacts({ software }: { software: Software }): JSX.Element {
  const { name, version, status, digest, settingsDigest, approved, lastDailyCheckAt } = software;
  const beside = (running: string, wanted: string | null): JSX.Element => (
    <>
      <code>{running}</code>
      {wanted && wanted !== running && (
        <div class="bad">
          The approved one is <code>{wanted}</code>
        </div>
      )}
    </>
  );
  return (
    <Facts
      of={[
        ["Status", <Status key="status" of={status} />],
        ["Release", `${name} ${version}`],
        ["Programs", beside(digest, approved.digest)],
        ["Settings", beside(settingsDigest, approved.settingsDigest)],
        ["Last daily check", lastDailyCheckAt ? zonedTime(lastDailyCheckAt) : "None yet"],
      ]}
    />
  );
}

function CheckNow(): JSX.Element {
  const { staff, report, refresh } = useStaff();
  async function check(): Promise<void> {
    const { status } = await staff.checkSoftware();
    if (status === "approved") return report("The running software is the approved one.");
    refresh();
    throw new Mistake(
      status === "unapproved"
        ? "The running software is not the approved one. That is recorded as a significant event."
        : "The config names no approved digest to check against.",
    );
  }
  return <Task label="Check now" run={check} />;
}

function LogAndSoftware(): JSX.Element {
  const { staff } = useStaff();
  const may = useMay();
  const log = useFresh(staff.log, [], LIVE_MS);
  const software = useFresh(staff.software, []);
  return (
    <>
      <div class="columns">
        <Panel title="Log">
          <Shown of={log}>{(value) => <LogFacts log={value} />}</Shown>
        </Panel>
        <Panel title="Software" actions={may("checkSoftware") && <CheckNow />}>
          <Shown of={software}>{(value) => <SoftwareFacts software={value} />}</Shown>
        </Panel>
      </div>
      {log.value && <Witnesses of={log.value.witnesses} />}
    </>
  );
}

export function SystemPage(): JSX.Element {
  const { staff, casino } = useStaff();
  const webhooks = useFresh(staff.webhooks, [], LIVE_MS);
  return (
    <>
      <PageHeading title={casino === null ? "System" : "Webhooks"} />
      <Panel title={casino === null ? "Webhooks" : undefined}>
        <Shown of={webhooks}>
          {({ items }) =>
            items.length > 0 ? (
              <Sheet label="webhooks" columns={WEBHOOK_COLUMNS} rows={items} />
            ) : (
              <Empty>There are no webhooks.</Empty>
            )
          }
        </Shown>
      </Panel>
      {casino === null && <LogAndSoftware />}
      {casino === null && <StandingAudit />}
    </>
  );
}
