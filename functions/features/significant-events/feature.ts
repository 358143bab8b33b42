import type { Feature } from "../../core/feature.ts";
import { significantEventRoutes } from "./routes.ts";

export const significantEvents: Feature = {
  backofficeRoutes: () => significantEventRoutes,
  onLogged: async (runtime, commits, timeZone) => (await import("./on-logged.ts")).onLogged(runtime, commits, timeZone),
};
