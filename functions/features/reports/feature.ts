import type { Feature } from "../../core/feature.ts";
import { reportRoutes } from "./routes.ts";

export const reports: Feature = {
  backofficeRoutes: () => reportRoutes,
};
