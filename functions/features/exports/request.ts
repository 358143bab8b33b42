import * as z from "zod";
import { EXPORT_FORMATS, EXPORT_KINDS, type ExportTerms } from "../../../domain/books/export-terms.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import { thresholdsOf } from "../../../domain/books/sizes.ts";
import { thresholdsAt } from "../../../domain/books/watched-settings.ts";
import { endOfDay, startOfDay } from "../../../domain/calendar.ts";
import { currencySchema } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { isoTime, isoTimeOrNull } from "../../../domain/round.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { knownDecimals } from "../../core/currencies.ts";
import { MANIFEST_NAME } from "../../core/manifest-format.ts";
import type { Runtime } from "../../core/runtime.ts";
import { LINK_SECONDS } from "../../store/file-store.ts";
import { progressOf } from "../reports/index.ts";
import { EXPORT_STATUSES, type ExportJob, putExportJob } from "./records.ts";
import { wantsCurrency } from "./sheet.ts";
import { exportStorageOf, fileKey } from "./storage.ts";

export const exportSummary = z
  .object({
    id: z.string(),
    status: z.enum([...EXPORT_STATUSES, "expired"]),
    kind: z.enum(EXPORT_KINDS),
    from: z.iso.date(),
    to: z.iso.date(),
    format: z.enum(EXPORT_FORMATS),
    currency: currencySchema.nullable(),
    playerId: z.string().nullable(),
    platform: z.string().nullable().default(null),
    final: z.boolean(),
    requestedBy: z.string(),
    requestReason: z.string().nullable().default(null),
    requestedAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
    expiresAt: z.iso.datetime().nullable().meta({ description: "Once finished: when its files are deleted" }),
    rows: z.int().meta({ description: "So far" }),
    progress: z.number().meta({ description: "An estimate, from 0 to 1" }),
    reason: z.string().nullable().meta({ description: "Why it failed" }),
  })
  .meta({ id: "ExportSummary" });
export type ExportSummary = z.infer<typeof exportSummary>;

export const exportView = exportSummary
  .extend({
    files: z
      .array(
        z.object({
          name: z.string(),
          downloadName: z.string(),
          url: z.string(),
          rows: z.int(),
          bytes: z.int(),
          sha256: z.string(),
        }),
      )
      .meta({ description: `Once done: the data, then manifest.json. A link lasts ${LINK_SECONDS / 60} minutes` }),
  })
  .meta({ id: "Export" });
export type ExportView = z.infer<typeof exportView>;

function summarize(job: ExportJob, now: number): ExportSummary {
  const { status, expiresAt = null } = job;
  return exportSummary.parse({
    ...job,
    status: status === "done" && expiresAt !== null && expiresAt <= now ? "expired" : status,
    requestedAt: isoTime(job.requestedAt),
    finishedAt: isoTimeOrNull(job.finishedAt),
    expiresAt: isoTimeOrNull(expiresAt),
  });
}

/** A manifest names its data files, so only its own name can differ from one export to the next. */
const downloadNameOf = (job: ExportJob, name: string): string =>
  name === MANIFEST_NAME ? `${job.kind}-${job.from}-to-${job.to}-${job.id}.${MANIFEST_NAME}` : name;

export async function viewExport(runtime: Runtime, job: ExportJob): Promise<ExportView> {
  const summary = summarize(job, runtime.now());
  const files = (summary.status === "done" ? job.files : []).map(async (file) => {
    const downloadName = downloadNameOf(job, file.name);
    const url = await exportStorageOf(runtime).files.link(fileKey(job.id, file.name), downloadName);
    return { ...file, downloadName, url };
  });
  return { ...summary, files: await Promise.all(files) };
}

/** Queues a job, in the transaction that records who asked for it. */
export function requestExport(
  runtime: Runtime,
  sender: Sender & { actor: { id: string } },
  terms: ExportTerms,
  reason: string | null,
): Promise<ExportSummary | Refusal> {
  const { config } = runtime;
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      const [house, { timeZone }, decimals] = await Promise.all([
        unit.load(houseAggregate, HOUSE_ID),
        progressOf(runtime),
        knownDecimals(runtime),
      ]);
      const { at } = unit.stamp();
      const id = `x${String(house.head.version + 1).padStart(8, "0")}-${runtime.randomBytes(6).toString("hex")}`;
      const [start, end] = [startOfDay(terms.from, timeZone), endOfDay(terms.to, timeZone)];
      const job: ExportJob = {
        ...terms,
        id,
        status: "queued",
        requestedBy: sender.actor.id,
        requestedAt: at,
        timeZone,
        span: { from: start, to: Math.min(end, at) },
        final: end < at - config.finalAfterSeconds * 1000,
        thresholds: thresholdsOf(thresholdsAt(house.state, start, config)),
        decimals: Object.fromEntries(Object.entries(decimals).filter(([currency]) => wantsCurrency(terms, currency))),
        requestReason: reason,
        position: null,
        progress: 0,
        rows: 0,
        totals: {},
        pieces: [],
        files: [],
        leasedUntil: 0,
        tries: 0,
        reason: null,
        signedAt: null,
        finishedAt: null,
        tag: id,
      };
      const { playerId, platform, ...shown } = terms;
      house.append([
        {
          type: "export-requested",
          exportId: id,
          ...shown,
          ...(platform && { platform }),
          private: { playerId, reason },
        },
      ]);
      unit.also(...putExportJob(runtime.db, job, undefined));
      return summarize(job, at);
    },
    answer: (_read, queued: ExportSummary) => queued,
  });
}
