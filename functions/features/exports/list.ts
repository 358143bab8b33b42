import type { Refusal } from "../../../domain/refusal.ts";
import { type Page, pageOf } from "../../core/http/lists.ts";
import { inScope, type Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { readExportJobs } from "./records.ts";
import { type ExportView, viewExport } from "./request.ts";

/** After so many exports a request answers with what it has, and a cursor. */
const MAX_JOBS_PER_PAGE = 2000;

/** Newest first. An export belongs to the platform that it is cut to. */
export function listExports(
  runtime: Runtime,
  scope: Scope,
  { limit, cursor }: { limit: number; cursor?: string | undefined },
): Promise<Page<ExportView> | Refusal> {
  return pageOf<ExportView, string>(runtime, ["exports", ...(scope ?? [])], cursor, async (start) => {
    const items: ExportView[] = [];
    let seen = 0;
    for await (const job of readExportJobs(runtime.db, start, scope === null ? limit + 1 : MAX_JOBS_PER_PAGE / 4)) {
      if (++seen > MAX_JOBS_PER_PAGE) return { items, next: job.id };
      if (!inScope(scope, job.platform)) continue;
      if (items.length === limit) return { items, next: job.id };
      items.push(await viewExport(runtime, job));
    }
    return { items, next: null };
  });
}
