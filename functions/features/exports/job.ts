import { raiseAlarm } from "../../core/alarms.ts";
import type { Job } from "../../core/job.ts";
import { putAndDelete } from "../../core/needs.ts";
import { runExports } from "./worker.ts";

export const exporter: Job = {
  name: "Exporter",
  periodMinutes: 1,
  eager: "after-writes",
  budgetSeconds: 240,
  // Lambda gives one whole core at this size.
  memoryMb: 1769,
  needs: {
    events: ["search"],
    state: putAndDelete("export#*"),
    secrets: ["exports"],
    files: [
      { bucket: "exports", prefix: "exports/", may: ["PutObject", "DeleteObject", "ListBucket"] },
      { bucket: "exports", prefix: "pieces/", may: ["PutObject", "GetObject", "DeleteObject"] },
    ],
  },
  async run(runtime, { budgetMs }) {
    const stopAt = runtime.elapsed() + budgetMs;
    const { failed } = await runExports(runtime, () => runtime.elapsed() > stopAt);
    if (failed.length > 0) raiseAlarm(runtime, "ExportsFailed", { exportIds: failed });
    return null;
  },
};
