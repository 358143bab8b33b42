import type { Feature } from "../../core/feature.ts";
import { sequencing } from "./job.ts";
import { logRoutes } from "./routes.ts";
import { witnessing } from "./witnesses/job.ts";

export const log: Feature = {
  backofficeRoutes: () => logRoutes,
  jobs: [sequencing, witnessing],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
