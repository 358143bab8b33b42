import { DAY_MS } from "../../domain/calendar.ts";
import { checkArchive } from "../../functions/features/archive/index.ts";
import { s3Archive } from "../../functions/store/s3.ts";
import type { Span } from "../../functions/store/time-index.ts";
import { withTables } from "../connections/tables.ts";
import { failed, misused } from "../exit.ts";
import { print } from "../output/print.ts";
import { deployedSetting } from "./deployed-setting.ts";

interface ArchiveOptions {
  from?: number;
  to?: number;
  json?: boolean;
}

function periodOf({ from, to }: ArchiveOptions): Span | undefined {
  if (from === undefined) {
    if (to !== undefined) throw misused("--to needs --from.");
    return undefined;
  }
  if (from > (to ?? Date.now())) throw misused("--from must not be after --to, or after today.");
  return { from, to: to === undefined ? Date.now() : to + DAY_MS - 1 };
}

export async function runArchiveCheck(options: ArchiveOptions, fill: boolean): Promise<void> {
  const period = periodOf(options);
  const archive = s3Archive(deployedSetting("ARCHIVE_BUCKET"));
  const report = await withTables({ aws: true, data: "" }, (runtime) =>
    checkArchive(runtime, archive, { period, fill }),
  );
  const lacking = Object.values(report.missing).reduce((sum, count) => sum + count, 0) - report.filled;
  print(options.json, { ok: lacking === 0, ...report }, () => [
    ...Object.entries(report.missing)
      .sort()
      .map(([day, count]) => `${day}  ${count} missing`),
    ...report.damaged.map((key) => `Damaged: ${key}`),
    `Looked for ${report.commits} commits${fill ? `, and added ${report.filled}` : ""}. The archive lacks ${lacking || "none"}.`,
  ]);
  if (lacking > 0)
    throw failed(
      fill
        ? "Some commits in the table do not match their hashes. Run croupier reconcile."
        : "Run croupier archive backfill.",
    );
}
