import type { Feature } from "../../core/feature.ts";
import { monitor, projector } from "./jobs.ts";
import { reportRoutes } from "./routes.ts";
import { statementRoutes } from "./statement-routes.ts";

export const reports: Feature = {
  backofficeRoutes: () => [...reportRoutes, ...statementRoutes],
  jobs: [projector, monitor],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
