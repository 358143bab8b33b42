import type { Feature } from "../../core/feature.ts";
import { feedRoutes } from "./routes.ts";
import { webhooks } from "./webhooks/job.ts";

export const feed: Feature = {
  backofficeRoutes: () => feedRoutes,
  jobs: [webhooks],
};
