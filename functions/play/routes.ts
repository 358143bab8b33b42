import type { Route } from "../http/route.ts";
import { deucesWildRoutes } from "./deuces-wild-routes.ts";
import { generalRoutes } from "./general-routes.ts";
import { holdemRoutes } from "./holdem-routes.ts";

export const playRoutes: readonly Route[] = [...generalRoutes, ...holdemRoutes, ...deucesWildRoutes];
