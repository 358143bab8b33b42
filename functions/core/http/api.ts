import { UnknownEvent } from "../../../domain/commit.ts";
import { isRefusal, type Refusal, refuse, TRY_AGAIN } from "../../../domain/refusal.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { TablesRestored } from "../../store/home.ts";
import { checkCurrencyKnown, prepareStakes } from "../currencies.ts";
import { refreshRegistry } from "../registry.ts";
import { type Runtime, withBudget } from "../runtime.ts";
import { settingsFor } from "../settings.ts";
import { type GatewayEvent, identify } from "./auth.ts";
import { inForm, internalError, problem, type Response } from "./problem.ts";
import { bodyBytes, readRequest } from "./request.ts";
import { respond, stillUnchanged } from "./respond.ts";
import { type Caller, type Route, routeKey } from "./route.ts";
import { checkScope } from "./scope.ts";

export type ApiHandler = (event: GatewayEvent) => Promise<Response>;

export const NO_SUCH_ROUTE = refuse(
  "not-found",
  "There is no such route. /v1/openapi.json lists them, with their methods.",
);

/** The token of a link to a round opens that round and nothing else. */
function checkLink(route: Route, event: GatewayEvent, caller: Caller): Refusal | null {
  const only = caller && "onlyRound" in caller ? caller.onlyRound : undefined;
  if (only === undefined || (route.roundLink && event.pathParameters?.id === only)) return null;
  return refuse("forbidden", "This link shows one round, and does nothing else.");
}

/** Play from a transfer wallet needs nothing of the casinos, and what is public must not depend on their records. */
function concernsPlatforms(route: Route, { headers }: GatewayEvent, caller: Caller): boolean {
  if (caller) return "epoch" in caller ? (caller.platform ?? caller.launch) !== undefined : true;
  return route.path.startsWith("/v1/platforms/") || headers.authorization !== undefined;
}

async function dispatch(runtime: Runtime, route: Route | undefined, event: GatewayEvent): Promise<Response> {
  if (!route) return problem(NO_SUCH_ROUTE);
  const caller = await identify(runtime, route, event);
  if (isRefusal(caller)) return problem(caller);
  if (concernsPlatforms(route, event, caller)) await refreshRegistry(runtime);
  const signed = { params: event.pathParameters ?? {}, headers: event.headers };
  const stop =
    checkLink(route, event, caller) ?? (await route.authenticate?.({ ...signed, bytes: bodyBytes(event) }, runtime));
  if (stop) return problem(stop);
  if (caller && "epoch" in caller && settingsFor(runtime, caller.platform).inactivitySeconds) {
    const idle = await (await import("../keys/activity.ts")).checkActivity(runtime, caller, route.method === "POST");
    if (idle) return problem(idle);
  }
  const request = readRequest(route, event, caller, runtime.config.currencies) as
    | Parameters<Route["handle"]>[0]
    | Refusal;
  if (isRefusal(request)) return problem(request);
  const hidden = caller && "scope" in caller && (await checkScope(runtime, route.scoped, caller.scope, request.params));
  if (hidden) return problem(hidden);
  // Which currencies there are depends on the config and on the past, so no schema can list them.
  const { currency } = Object.assign({}, request.params, request.query, request.body) as { currency?: string };
  const unknown =
    currency !== undefined && route.access !== "platform" && (await checkCurrencyKnown(runtime, currency));
  if (unknown) return problem(unknown);
  await prepareStakes(runtime, caller && "epoch" in caller ? caller.currency : currency);
  const known = await stillUnchanged(route, event, request, runtime);
  if (known) return known;
  const answer = await route.handle(request, runtime);
  return isRefusal(answer) ? problem(answer) : respond(route, event, answer);
}

function failure({ logger }: Runtime, { requestContext }: GatewayEvent, error: unknown): Response {
  logger.error("request failed", { requestId: requestContext.requestId, error });
  if (error instanceof TablesRestored) return problem({ ...TRY_AGAIN, detail: error.message });
  if (error instanceof StoreUnavailable) return problem(TRY_AGAIN);
  if (error instanceof UnknownEvent)
    return internalError("The record holds an event that this release cannot read. Run the release that wrote it.");
  return internalError("Something went wrong on our side. Quote the X-Request-Id when you report it.");
}

/** Adds the request's id and the time to an answer, and logs it. Headers and bodies can hold secrets, and are never logged. */
function stampAndLog(runtime: Runtime, event: GatewayEvent, response: Response): Response {
  const { requestId, timeEpoch, http } = event.requestContext;
  const now = runtime.now();
  response.headers["x-request-id"] = requestId;
  response.headers["x-server-time"] = new Date(now).toISOString();
  const status = response.statusCode;
  const code = status >= 400 ? JSON.parse(response.body).code : undefined;
  const line = { requestId, route: event.routeKey, id: event.pathParameters?.id, status, code, ms: now - timeEpoch };
  // Clients poll every second, which would drown the rest.
  if (http.method === "GET" && status < 400) runtime.logger.debug("request", line);
  else runtime.logger.info("request", line);
  return response;
}

/** The Lambda handler for a set of routes. */
export function createApi(runtime: Runtime, routes: readonly Route[]): ApiHandler {
  const byKey = new Map(routes.map((route) => [routeKey(route), route]));
  const answer = async (event: GatewayEvent): Promise<Response> =>
    dispatch(withBudget(runtime), byKey.get(event.routeKey), event);
  return async (event) => {
    const response = await answer(event).catch((error: unknown) => failure(runtime, event, error));
    const form = response.statusCode >= 400 && byKey.get(event.routeKey)?.errors;
    // The log keeps our own code for an error, whatever form the caller gets.
    const stamped = stampAndLog(runtime, event, response);
    return form ? inForm(form, stamped) : stamped;
  };
}
