import type { Feature } from "../../core/feature.ts";
import { sequencing } from "./job.ts";
import { logRoutes } from "./routes.ts";

export const log: Feature = {
  backofficeRoutes: () => logRoutes,
  jobs: [sequencing],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
