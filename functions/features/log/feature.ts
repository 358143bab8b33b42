import type { Feature } from "../../core/feature.ts";
import { logRoutes } from "./routes.ts";

export const log: Feature = {
  backofficeRoutes: () => logRoutes,
};
