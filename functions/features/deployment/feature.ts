import type { Feature } from "../../core/feature.ts";
import { healthRoutes } from "./health-routes.ts";
import { heartbeat } from "./job.ts";
import { staffRoutes } from "./staff-routes.ts";

export const deployment: Feature = {
  playRoutes: () => healthRoutes,
  backofficeRoutes: () => staffRoutes,
  jobs: [heartbeat],
};
