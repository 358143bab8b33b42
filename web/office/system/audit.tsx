import type { JSX } from "preact";
import type { AuditStatus } from "../../../client/index.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Status } from "../parts/cells.tsx";
import { count, NONE } from "../parts/format.ts";
import { Empty, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";

type Part = AuditStatus["parts"][number];

const WORDS: Record<Part["part"], { name: string; counts: string }> = {
  "new-days": { name: "New days", counts: "Entries" },
  books: { name: "The books", counts: "Totals" },
  "new-archive": { name: "New days in the archive", counts: "Files" },
  streams: { name: "All commits", counts: "Commits" },
  records: { name: "All other records", counts: "Records" },
  log: { name: "The whole log", counts: "Entries" },
  archive: { name: "The older archive", counts: "Files" },
};

/** What the last lap found stands until the one under way has finished. */
const examplesOf = ({ current, last }: Part): string[] => [...(current?.examples ?? []), ...(last?.examples ?? [])];
const differencesOf = ({ current, last }: Part): number => Math.max(current?.differences ?? 0, last?.differences ?? 0);
const statusOf = (part: Part): string => (differencesOf(part) > 0 ? "failed" : part.current ? "running" : "ok");

function howFar({ part, current, last }: Part): string {
  const { counts } = WORDS[part];
  if (!current) return `${counts}: ${count(last?.checked ?? 0)}`;
  return `${counts} so far: ${count(current.checked)}, since ${zonedTime(current.startedAt)}`;
}

const COLUMNS: Column<Part>[] = [
  { name: "Part", cell: ({ part }) => WORDS[part].name },
  { name: "Status", cell: (part) => <Status of={statusOf(part)} /> },
  { name: "Checked", cell: howFar },
  { name: "Last finished", cell: ({ last }) => (last?.finishedAt ? zonedTime(last.finishedAt) : "Not yet") },
  { name: "Up to the day", cell: ({ last }) => last?.finalDay ?? NONE },
  { name: "Differences", figure: true, cell: (part) => count(differencesOf(part)) },
];

function Parts({ parts }: AuditStatus): JSX.Element {
  if (parts.length === 0) return <Empty>The audit has not run yet. It runs every hour.</Empty>;
  const examples = [...new Set(parts.flatMap(examplesOf))];
  return (
    <>
      <Sheet label="audit" columns={COLUMNS} rows={parts} />
      {examples.length > 0 && (
        <ul aria-label="Differences found">
          {examples.map((example) => (
            <li key={example}>
              <code>{example}</code>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function StandingAudit(): JSX.Element {
  const audit = useFresh(useStaff().staff.audit, [], LIVE_MS);
  return (
    <Panel title="Standing audit">
      <Shown of={audit}>{(status) => <Parts {...status} />}</Shown>
    </Panel>
  );
}
