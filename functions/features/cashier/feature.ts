import type { Feature } from "../../core/feature.ts";
import { playerRoutes } from "./player-routes.ts";
import { staffRoutes } from "./staff-routes.ts";

export const cashier: Feature = {
  playRoutes: () => playerRoutes,
  backofficeRoutes: staffRoutes,
  integrity: async () => (await import("./integrity.ts")).integrity,
};
