import type { Route } from "../http/route.ts";

export const protectionRoutes: readonly Route[] = [];
