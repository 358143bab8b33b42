import type { Route } from "../http/route.ts";

export const booksRoutes: readonly Route[] = [];
