import type { Feature } from "../../core/feature.ts";
import { platformRoutes } from "./routes.ts";

export const casinos: Feature = {
  backofficeRoutes: () => platformRoutes,
};
