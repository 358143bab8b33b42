import type { Feature } from "../../core/feature.ts";
import { platformRoutes } from "./routes.ts";
import { type OnConfigured, registryRoutes } from "./staff-routes.ts";

export const casinos = (onConfigured: OnConfigured): Feature => ({
  backofficeRoutes: () => [...platformRoutes, ...registryRoutes(onConfigured)],
  integrity: async () => (await import("./integrity.ts")).integrity,
});
