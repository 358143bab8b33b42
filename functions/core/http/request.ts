import { isUtf8 } from "node:buffer";
import canonicalize from "canonicalize";
import type * as z from "zod";
import { isRefusal, type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { hashedKey } from "../../store/tables.ts";
import type { IdempotencyKey } from "../commands/execute.ts";
import type { Runtime } from "../runtime.ts";
import { bearerToken, type GatewayEvent } from "./auth.ts";
import { type Caller, NO_FIELDS, type Request, type Route } from "./route.ts";

export const MAX_BODY_BYTES = 16 * 1024;
const MAX_KEY_LENGTH = 128;
const MAX_ERRORS = 20;

export const TOO_LARGE = refuse("payload-too-large", `A body can have at most ${MAX_BODY_BYTES} bytes.`);

export const bodyBytes = ({ body = "", isBase64Encoded }: GatewayEvent): Buffer =>
  Buffer.from(body, isBase64Encoded ? "base64" : "utf8");

function readJson(event: GatewayEvent): { value: unknown } | Refusal {
  const bytes = bodyBytes(event);
  if (bytes.length > MAX_BODY_BYTES) return TOO_LARGE;
  if (!isUtf8(bytes)) return refuseField("body", "must be UTF-8");
  // This also trims a byte-order mark.
  const text = bytes.toString().trim();
  try {
    return { value: text === "" ? {} : JSON.parse(text) };
  } catch (error) {
    return refuseField("body", `is not JSON (${(error as Error).message})`);
  }
}

/** The config decides which currencies there are, so no schema can name them. */
type Currencies = Runtime["config"]["currencies"];

function messageOf(issue: z.core.$ZodIssue, currencies: Currencies): string {
  if (issue.code === "custom") return issue.message;
  const choices = issue.path.at(-1) === "currency" ? Object.keys(currencies) : "values" in issue && issue.values;
  const rule = choices ? `must be one of ${choices.join(", ")}` : issue.message;
  if (issue.input !== undefined) return rule;
  return rule.startsWith("must") ? `is missing, and ${rule}` : "is missing";
}

function errorsOf(issue: z.core.$ZodIssue, currencies: Currencies): { path: string; message: string }[] {
  if (issue.code !== "unrecognized_keys")
    return [{ path: issue.path.join(".") || "body", message: messageOf(issue, currencies) }];
  return issue.keys.map((key) => ({ path: [...issue.path, key].join("."), message: "is an unknown field" }));
}

function check(schema: z.ZodType | undefined, input: unknown, currencies: Currencies): { value: unknown } | Refusal {
  if (!schema) return { value: {} };
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return { value: parsed.data };
  const errors = parsed.error.issues.flatMap((issue) => errorsOf(issue, currencies)).slice(0, MAX_ERRORS);
  return refuse("invalid-request", errors.map(({ path, message }) => `${path}: ${message}`).join("; "), { errors });
}

function idempotencyKeyOf(event: GatewayEvent, caller: Caller, body: unknown): IdempotencyKey | Refusal | undefined {
  const key = event.headers["idempotency-key"];
  if (key === undefined || caller === null) return undefined;
  if (key.length < 1 || key.length > MAX_KEY_LENGTH)
    return refuseField("Idempotency-Key", `must be 1 to ${MAX_KEY_LENGTH} characters`);
  const scope = "kind" in caller ? ["staff", caller.id] : [caller.currency, caller.playerId];
  const request = canonicalize([event.routeKey, event.pathParameters ?? {}, body]) ?? "";
  return { id: hashedKey(...scope, key), fingerprint: hashedKey(request) };
}

/** The HTTP API decodes a path before it routes, and loses `?`, `#` and `%`. So `-` there takes the value from the query. */
function withIdsFromQuery(event: GatewayEvent): GatewayEvent {
  const [pathParameters, query] = [{ ...event.pathParameters }, { ...event.queryStringParameters }];
  for (const name of Object.keys(pathParameters)) {
    if (pathParameters[name] !== "-" || query[name] === undefined) continue;
    pathParameters[name] = query[name];
    delete query[name];
  }
  return { ...event, pathParameters, queryStringParameters: query };
}

/** Turns the gateway's event into what a route's handler takes, or says what is wrong with it. */
export function readRequest(
  route: Route,
  sent: GatewayEvent,
  caller: Caller,
  currencies: Currencies,
): Request | Refusal {
  const event = withIdsFromQuery(sent);
  const posted = route.method === "POST";
  const json = posted ? readJson(event) : { value: {} };
  if (isRefusal(json)) return json;
  const params = check(route.params, event.pathParameters ?? {}, currencies);
  if (isRefusal(params)) return params;
  // A field sent in a command's query by mistake must not be dropped. A GET may carry a cache buster.
  const query = check(route.query ?? (posted ? NO_FIELDS : undefined), event.queryStringParameters ?? {}, currencies);
  if (isRefusal(query)) return query;
  const body = check(posted ? (route.body ?? NO_FIELDS) : undefined, json.value, currencies);
  if (isRefusal(body)) return body;
  const idempotencyKey = posted ? idempotencyKeyOf(event, caller, body.value) : undefined;
  if (isRefusal(idempotencyKey)) return idempotencyKey;
  const receivedAt = event.requestContext.timeEpoch;
  const token = bearerToken(event.headers.authorization);
  return { caller, token, params: params.value, query: query.value, body: body.value, idempotencyKey, receivedAt };
}
