import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import { refuse } from "../../../domain/refusal.ts";
import { type Route, route, underTopic } from "../../core/http/route.ts";
import { checkHome, TablesRestored } from "../../store/home.ts";
import { probe } from "../../store/probe.ts";

/** Leaves time to answer within two seconds, where the SDK would wait for six. */
const PATIENCE_MS = 1500;
const NOT_READY = refuse("try-again", "The database does not answer, or cannot be written to.");

export const healthRoutes: readonly Route[] = underTopic("Getting started", [
  route({
    method: "GET",
    path: "/v1/health",
    summary: "Whether the API answers",
    names: { answer: "Health" },
    access: "public",
    answer: z.object({ status: z.literal("ok") }),
    handle: async () => ({ status: "ok" as const }),
  }),
  route({
    method: "GET",
    path: "/v1/ready",
    summary: "Whether the database works too. If not, 503 within two seconds",
    access: "public",
    answer: z.object({ status: z.literal("ok") }),
    handle(_request, { db, logger }) {
      const answered = Promise.all([probe(db), checkHome(db)]).then(
        () => ({ status: "ok" as const }),
        (error: Error) => {
          logger.warn("not ready", { error });
          return error instanceof TablesRestored ? refuse("try-again", error.message) : NOT_READY;
        },
      );
      return Promise.race([answered, setTimeout(PATIENCE_MS, NOT_READY, { ref: false })]);
    },
  }),
]);
