import type { Feature } from "../../core/feature.ts";
import { healthRoutes } from "./health-routes.ts";
import { heartbeat } from "./job.ts";
import { meRoutes } from "./me-routes.ts";
import { softwareRoutes } from "./software-routes.ts";

export const deployment: Feature = {
  playRoutes: () => healthRoutes,
  backofficeRoutes: () => [...meRoutes, ...softwareRoutes],
  jobs: [heartbeat],
};
