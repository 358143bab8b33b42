import type { JSX } from "preact";
import type { Export } from "../../../client/index.ts";
import { download } from "../../page/save.ts";
import { Task } from "../../page/task.tsx";
import { Status } from "../parts/cells.tsx";
import { Mistake } from "../parts/explain.ts";
import { count } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { dayAndTime } from "../parts/time.ts";
import "./job.css";

export const POLL_MS = 1000;
export const isOver = ({ finishedAt }: Export): boolean => finishedAt !== null;

export function Progress({ job }: { job: Export }): JSX.Element {
  return (
    <>
      <Status of={job.status} /> {!isOver(job) && <progress value={job.progress} aria-label="Progress" />}
      <small>{job.reason ?? `${count(job.rows)} ${job.rows === 1 ? "row" : "rows"}`}</small>
    </>
  );
}

export function Files({ job }: { job: Export }): JSX.Element {
  const { staff } = useStaff();
  // Links lapse within minutes, so each click asks for a new one.
  async function save(name: string): Promise<void> {
    const file = (await staff.export(job.id)).files.find((each) => each.name === name);
    if (!file) throw new Mistake(`${name} is no longer there. Start the export again.`);
    download(file.downloadName, file.url);
  }
  return (
    <div class="files">
      {job.files.map(({ name }) => (
        <Task key={name} look="link" label={name} run={() => save(name)} />
      ))}
      {job.status === "done" && job.expiresAt && <small>Kept until {dayAndTime(job.expiresAt)}</small>}
    </div>
  );
}
