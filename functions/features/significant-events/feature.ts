import type { Feature } from "../../core/feature.ts";
import { significantEventRoutes } from "./routes.ts";

export const significantEvents: Feature = {
  backofficeRoutes: () => significantEventRoutes,
  onLogged: async (...batch) => (await import("./on-logged.ts")).onLogged(...batch),
};
