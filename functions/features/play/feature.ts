import type { Feature } from "../../core/feature.ts";
import { catalogueRoutes } from "./catalogue-routes.ts";
import { timekeeper } from "./job.ts";
import { switchRoutes } from "./staff-routes.ts";

export const play: Feature = {
  playRoutes: catalogueRoutes,
  backofficeRoutes: switchRoutes,
  jobs: [timekeeper],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
