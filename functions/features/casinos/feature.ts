import type { Feature } from "../../core/feature.ts";
import { platformRoutes } from "./routes.ts";
import { registryRoutes } from "./staff-routes.ts";

export const casinos: Feature = {
  backofficeRoutes: () => [...platformRoutes, ...registryRoutes],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
