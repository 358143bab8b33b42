import type { Feature } from "../../core/feature.ts";
import { outbox } from "./job.ts";
import { platformStaffRoutes } from "./staff-routes.ts";

export const wallets: Feature = {
  backofficeRoutes: () => platformStaffRoutes,
  jobs: [outbox],
  integrity: async () => (await import("./integrity.ts")).integrity,
};
