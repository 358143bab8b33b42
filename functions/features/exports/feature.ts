import type { Feature } from "../../core/feature.ts";
import { exportRoutes } from "./routes.ts";

export const exporting: Feature = {
  backofficeRoutes: () => exportRoutes,
};
