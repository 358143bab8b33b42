import * as z from "zod";
import { openApiDocument } from "../http/openapi.ts";
import { type Route, route } from "../http/route.ts";
import { playRoutes } from "../play/routes.ts";
import { auditRoutes } from "./audit-routes.ts";
import { booksRoutes } from "./books-routes.ts";
import { cashierRoutes } from "./cashier-routes.ts";
import { floorRoutes } from "./floor-routes.ts";
import { protectionRoutes } from "./protection-routes.ts";

let document: object | undefined;

// Served from here so that the play function need not load the generator.
const openApiRoute = route({
  method: "GET",
  path: "/v1/openapi.json",
  summary: "This document",
  access: "public",
  answer: z.looseObject({}),
  async handle() {
    document ??= openApiDocument([...playRoutes, ...backofficeRoutes]);
    return { ...document };
  },
});

export const backofficeRoutes: readonly Route[] = [
  ...cashierRoutes,
  ...floorRoutes,
  ...auditRoutes,
  ...booksRoutes,
  ...protectionRoutes,
  openApiRoute,
];
