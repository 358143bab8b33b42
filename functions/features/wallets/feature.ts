import type { Feature } from "../../core/feature.ts";
import { platformStaffRoutes } from "./staff-routes.ts";

export const wallets: Feature = {
  backofficeRoutes: () => platformStaffRoutes,
};
