import { rebuild } from "../../functions/features/reports/index.ts";
import { withTables } from "../connections/tables.ts";
import { failed, misused } from "../exit.ts";
import { runningServer } from "../local/data-folder.ts";
import type { TableOptions } from "../options.ts";
import { print } from "../output/print.ts";
import { withProgress } from "../output/progress.ts";

export async function rebuildBooks(options: TableOptions & { timeZone?: string }): Promise<void> {
  const { timeZone, json } = options;
  if (timeZone !== undefined && !options.aws && runningServer(options.data)) {
    throw misused("Stop the server before you change the time zone, and start it with the new reportTimeZone.");
  }
  const report = await withTables(options, (runtime) =>
    withProgress(Infinity, (show) =>
      rebuild(runtime, { timeZone, onProgress: (done, all) => show(done / all, `${done} of ${all} entries`) }),
    ),
  );
  const { repaired, unreadable } = report;
  print(json, { ok: unreadable.length === 0, ...report }, () => [
    `Rebuilt the projections from the events, with days in ${report.timeZone}.`,
    `Repaired: commits that the log lacked ${repaired.postings}, pages ${repaired.subtotals}, days ${repaired.days}.`,
    ...unreadable,
  ]);
  if (unreadable.length > 0)
    throw failed("Some events cannot be read, so the books were left as they were. Run croupier reconcile.");
}
