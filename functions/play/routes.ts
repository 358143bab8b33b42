import type { Route } from "../http/route.ts";
import { catalogueRoutes } from "./catalogue-routes.ts";
import { deucesWildRoutes } from "./deuces-wild-routes.ts";
import { evidenceRoutes } from "./evidence-routes.ts";
import { holdemRoutes } from "./holdem-routes.ts";
import { protectionRoutes } from "./protection-routes.ts";
import { roundRoutes } from "./round-routes.ts";
import { walletRoutes } from "./wallet-routes.ts";

export const playRoutes: readonly Route[] = [
  ...catalogueRoutes,
  ...walletRoutes,
  ...holdemRoutes,
  ...deucesWildRoutes,
  ...roundRoutes,
  ...evidenceRoutes,
  ...protectionRoutes,
];
