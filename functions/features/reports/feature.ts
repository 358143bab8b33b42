import type { Feature } from "../../core/feature.ts";
import { monitor, projector } from "./jobs.ts";
import { reportRoutes } from "./routes.ts";

export const reports: Feature = {
  backofficeRoutes: () => reportRoutes,
  jobs: [projector, monitor],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
