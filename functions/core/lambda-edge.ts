import type { Logger } from "@aws-lambda-powertools/logger";
import { injectLambdaContext } from "@aws-lambda-powertools/logger/middleware";
import middy, { type MiddyfiedHandler } from "@middy/core";
import { TRY_AGAIN } from "../../domain/refusal.ts";
import { raiseAlarm } from "./alarms.ts";
import type { ApiHandler } from "./http/api.ts";
import type { GatewayEvent } from "./http/auth.ts";
import { problem, type Response } from "./http/problem.ts";

/** Lambda's own timeout ends the process, which then logs nothing and loses its metrics. Ours comes this much sooner. */
const LAST_WORDS_MS = 500;

/**
 * What every handler has around it. Each log line names the invocation, running out of time is an error like any
 * other, and an error is logged as JSON before Lambda hears of it.
 */
export function edge<Event, Result>(logger: Logger): MiddyfiedHandler<Event, Result> {
  return (
    middy<Event, Result>({ timeoutEarlyInMillis: LAST_WORDS_MS })
      // Events hold tokens and face-down cards, so no setting may have them logged.
      .use(injectLambdaContext(logger, { logEvent: false }))
      .onError(({ error }) => logger.error("the function failed", { error }))
  );
}

/** The API answers its own errors. That leaves a timeout, or code that did not load, and the caller should try again. */
export function apiEdge(logger: Logger, api: ApiHandler): MiddyfiedHandler<GatewayEvent, Response> {
  return edge<GatewayEvent, Response>(logger)
    .onError(({ event: { routeKey, requestContext }, error }) => {
      const { requestId } = requestContext;
      raiseAlarm({ logger }, "RequestAbandoned", { requestId, route: routeKey, error });
      const response = problem(TRY_AGAIN);
      response.headers["x-request-id"] = requestId;
      return response;
    })
    .handler(api);
}
