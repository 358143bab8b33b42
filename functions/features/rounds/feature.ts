import type { Feature } from "../../core/feature.ts";
import { playerRoutes } from "./player-routes.ts";
import { staffRoutes } from "./staff-routes.ts";

export const rounds: Feature = {
  playRoutes: playerRoutes,
  backofficeRoutes: staffRoutes,
  onLogged: async (...batch) => (await import("./casino-rounds.ts")).onLogged(...batch),
};
