import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { isRefusal, type Refusal, refuse, refuseField } from "../../domain/refusal.ts";
import { type ApiHandler, NO_SUCH_ROUTE } from "../../functions/core/http/api.ts";
import { bearerToken, type GatewayEvent, GUEST_THROTTLE, NO_TOKEN } from "../../functions/core/http/auth.ts";
import { problem, type Response } from "../../functions/core/http/problem.ts";
import { type Route, routeKey } from "../../functions/core/http/route.ts";
import { authorize } from "./staff-tokens.ts";

const TOO_MANY_GUESTS = refuse("rate-limited", "Too many guests are arriving at once. Try again in a second.");

export interface GatewayRequest {
  method: string;
  /** The path and query as they were sent. */
  target: string;
  /** In lower case. */
  headers: Record<string, string>;
  body: Buffer;
  receivedAt: number;
}

export type Gateway = (request: GatewayRequest) => Promise<Response>;

interface Integration {
  routes: readonly Route[];
  handler: ApiHandler;
}

interface Target {
  route: Route;
  handler: ApiHandler;
  pattern: RegExp;
}

function targetsOf(integrations: readonly Integration[]): Target[] {
  const targets = integrations.flatMap(({ routes, handler }) =>
    routes.map((route) => {
      const source = route.path
        .replaceAll(".", "\\.")
        .replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")
        .replace(/\{(\w+)\+\}/, "(?<$1>.+)");
      return { route, handler, pattern: new RegExp(`^${source}$`) };
    }),
  );
  // As in API Gateway, a literal segment wins over a parameter.
  const parameters = ({ route }: Target): number => route.path.split("{").length;
  return targets.sort((a, b) => parameters(a) - parameters(b));
}

/** A segment that would not survive decoding is left as it came, and so is the only kind with a `%`. */
function decodeSegment(raw: string): string {
  try {
    const decoded = decodeURIComponent(raw);
    return /[/?#%]/.test(decoded) ? raw : decoded;
  } catch {
    return raw;
  }
}

/**
 * API Gateway decodes a path before it routes, so an id with one of these characters reaches another route or none, with
 * no hint why. Refusing it here, with the reason, shows the fault before it is deployed.
 */
function checkParameters(parameters: Record<string, string>): Refusal | null {
  const lost = Object.keys(parameters).find((name) => /[#%]/.test(parameters[name] ?? ""));
  if (lost === undefined) return null;
  const rule = "must be percent-encoded UTF-8 without /, ?, # or %, which AWS loses from a path";
  return refuseField(lost, `${rule}. To send those, write - there and add ?${lost}= to the query`);
}

function queryOf(rawQuery: string): Record<string, string> {
  const query = new URLSearchParams(rawQuery);
  return Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name).join(",")]));
}

function bodyOf({ body, headers }: GatewayRequest): Pick<GatewayEvent, "body" | "isBase64Encoded"> {
  if (body.length === 0) return { isBase64Encoded: false };
  const text = /^(application\/json|text\/)/i.test(headers["content-type"] ?? "") && isUtf8(body);
  return { body: body.toString(text ? "utf8" : "base64"), isBase64Encoded: !text };
}

/** A token bucket, as API Gateway keeps for a route. The function says whether a request at that time may pass. */
function throttle({ rate, burst }: { rate: number; burst: number }): (at: number) => boolean {
  let bucket = { tokens: burst, at: 0 };
  return (at) => {
    const tokens = Math.min(burst, bucket.tokens + (Math.max(0, at - bucket.at) * rate) / 1000);
    bucket = { tokens: tokens >= 1 ? tokens - 1 : tokens, at };
    return tokens >= 1;
  };
}

/** An answer that the gateway gives by itself. */
export function turnAway(refusal: Refusal): Response {
  const response = problem(refusal);
  return { ...response, headers: { ...response.headers, "x-request-id": randomUUID() } };
}

/** Stands in for API Gateway's HTTP API: routes, checks staff tokens, and hands on an event of payload format 2.0. */
export function createGateway(integrations: readonly Integration[], staffSecret: string): Gateway {
  const targets = targetsOf(integrations);
  const admitsGuest = throttle(GUEST_THROTTLE);
  return async (request) => {
    const { method, target, headers, receivedAt } = request;
    const mark = target.includes("?") ? target.indexOf("?") : target.length;
    const rawPath = target.slice(0, mark).split("/").map(decodeSegment).join("/");
    const rawQueryString = target.slice(mark + 1);
    const found = targets.find(({ route, pattern }) => route.method === method && pattern.test(rawPath));
    if (!found) return turnAway(NO_SUCH_ROUTE);
    const key = routeKey(found.route);
    if (key === GUEST_THROTTLE.route && !admitsGuest(receivedAt)) return turnAway(TOO_MANY_GUESTS);

    const token = bearerToken(headers.authorization);
    const forStaff = typeof found.route.access !== "string";
    const jwt = forStaff ? (token ? await authorize(staffSecret, token, receivedAt) : NO_TOKEN) : undefined;
    if (isRefusal(jwt)) return turnAway(jwt);
    const pathParameters = { ...found.pattern.exec(rawPath)?.groups };
    const lost = checkParameters(pathParameters);
    if (lost) return turnAway(lost);

    const requestId = randomUUID();
    const event: GatewayEvent = {
      version: "2.0",
      routeKey: key,
      rawPath,
      rawQueryString,
      headers,
      ...(rawQueryString !== "" && { queryStringParameters: queryOf(rawQueryString) }),
      ...(key.includes("{") && { pathParameters }),
      ...bodyOf(request),
      requestContext: {
        accountId: "local",
        apiId: "local",
        domainName: headers.host ?? "localhost",
        domainPrefix: "local",
        http: {
          method,
          path: rawPath,
          protocol: "HTTP/1.1",
          sourceIp: "127.0.0.1",
          userAgent: headers["user-agent"] ?? "",
        },
        requestId,
        routeKey: key,
        stage: "$default",
        time: new Date(receivedAt).toUTCString(),
        timeEpoch: receivedAt,
        ...(jwt && { authorizer: { jwt } }),
      },
    };
    return found.handler(event);
  };
}
