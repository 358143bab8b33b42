import type { Feature } from "../../core/feature.ts";
import { expiry } from "./job.ts";
import { playerRoutes } from "./player-routes.ts";
import { staffRoutes } from "./staff-routes.ts";

export const freeRounds: Feature = {
  playRoutes: () => playerRoutes,
  backofficeRoutes: () => staffRoutes,
  jobs: [expiry],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
