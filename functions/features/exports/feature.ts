import type { Feature } from "../../core/feature.ts";
import { exporter } from "./job.ts";
import { exportRoutes } from "./routes.ts";

export const exporting: Feature = {
  backofficeRoutes: () => exportRoutes,
  jobs: [exporter],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
