import * as z from "zod";
import { isoTime, isoTimeOrNull } from "../../../domain/round.ts";
import { AUDIT_PARTS } from "../../core/checks/walk.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route } from "../../core/http/route.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type Lap, readProgress } from "./progress.ts";

const lapView = z
  .object({
    startedAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
    finalDay: z.iso.date().nullable().meta({ description: "The last day that was final when it started" }),
    checked: z.int().meta({ description: "How many commits, records, entries, totals or files" }),
    differences: z.int(),
    examples: z.array(z.string()).meta({ description: "The first ten of the differences" }),
  })
  .meta({ id: "AuditLap" });

const auditStatus = z
  .object({
    readsPerHour: z.int(),
    parts: z
      .array(
        z
          .object({
            part: z.enum(AUDIT_PARTS).meta({ id: "AuditPartName" }),
            current: lapView.nullable().meta({ description: "The lap that is under way" }),
            last: lapView.nullable().meta({ description: "The last one that was finished" }),
          })
          .meta({ id: "AuditPart" }),
      )
      .meta({ description: "Those that have begun. A data folder has no archive" }),
  })
  .meta({ id: "AuditStatus" });
export type AuditStatus = z.infer<typeof auditStatus>;

function viewOf(lap: (Lap & { finishedAt?: number }) | null): z.infer<typeof lapView> | null {
  if (!lap) return null;
  const { startedAt, finishedAt = null, day, checked, differences, examples } = lap;
  const times = { startedAt: isoTime(startedAt), finishedAt: isoTimeOrNull(finishedAt) };
  return { ...times, finalDay: day, checked, differences, examples };
}

async function statusOf({ db, config }: Runtime): Promise<AuditStatus> {
  const progress = await readProgress(db);
  const parts = AUDIT_PARTS.flatMap((part) => progress.get(part) ?? []);
  return {
    readsPerHour: config.auditReadsPerHour,
    parts: parts.map(({ part, current, last }) => ({ part, current: viewOf(current), last: viewOf(last) })),
  };
}

export const auditRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/audit",
    summary: "Read how far the standing audit has got, and what it has found",
    topic: "Reports and exports",
    access: ROLES,
    answer: auditStatus,
    handle: (_request, runtime) => statusOf(runtime),
  }),
];
