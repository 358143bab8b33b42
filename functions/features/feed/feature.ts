import type { Feature } from "../../core/feature.ts";
import { feedRoutes } from "./routes.ts";

export const feed: Feature = {
  backofficeRoutes: () => feedRoutes,
};
