import type { Integrity } from "../../core/checks/integrity.ts";
import type { Feature } from "../../core/feature.ts";
import { auditor } from "./job.ts";
import { PROGRESS, RESTORES } from "./progress.ts";
import { auditRoutes } from "./routes.ts";

/** Once restored, these may speak of commits that are gone, so the audit starts again. */
const BOOKMARKS = [PROGRESS, RESTORES];

export const audit = (loadIntegrity: () => Promise<Integrity[]>): Feature => ({
  backofficeRoutes: () => auditRoutes,
  jobs: [auditor(loadIntegrity)],
  integrity: async () => ({ records: { audit: { isStray: async (_store, { pk }) => BOOKMARKS.includes(pk) } } }),
});
