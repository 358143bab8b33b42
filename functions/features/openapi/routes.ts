import * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import { type Route, route } from "../../core/http/route.ts";

/** The route of the document that describes the others, and itself. */
export function openApiRoute(games: Games, others: readonly Route[]): Route {
  let document: object | undefined;
  const own: Route = route({
    method: "GET",
    path: "/v1/openapi.json",
    summary: "This document",
    topic: "Getting started",
    access: "public",
    answer: z.looseObject({}),
    async handle() {
      document ??= await (await import("./document.ts")).openApiDocument(games.ids, [...others, own]);
      return { ...document };
    },
  });
  return own;
}
