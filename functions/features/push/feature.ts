import type { Feature } from "../../core/feature.ts";
import { watchRoutes } from "./routes.ts";

export const push: Feature = {
  playRoutes: () => watchRoutes,
};
