import { asciiJson } from "../../../domain/ascii-json.ts";
import { hashedKey } from "../../store/tables.ts";
import type { Runtime } from "../runtime.ts";
import type { GatewayEvent } from "./auth.ts";
import type { Response } from "./problem.ts";
import type { Raw, Route } from "./route.ts";

/** An answer depends on who asks, and for what. */
const digestOf = ({ rawPath, rawQueryString, headers }: GatewayEvent, text: string): string =>
  hashedKey(text, rawPath, rawQueryString, headers.authorization ?? "").slice(0, 22);

const cachingOf = (etag: string): Response["headers"] => ({
  etag,
  "cache-control": "private, no-cache",
  vary: "Authorization",
});
const notModified = (etag: string): Response => ({ statusCode: 304, headers: cachingOf(etag), body: "" });

const tagsIn = ({ headers }: GatewayEvent): string[] =>
  headers["if-none-match"]?.split(",").map((tag) => tag.trim().replace(/^W\//, "")) ?? [];

/** A 304 without making the answer, if the client has a tag of the route's `version` that still holds. */
export async function stillUnchanged(
  { version }: Route,
  event: GatewayEvent,
  request: Parameters<Route["handle"]>[0],
  runtime: Runtime,
): Promise<Response | null> {
  const [etag, digest, until] = /^"([\w-]{22})\.(\d*)"$/.exec(tagsIn(event)[0] ?? "") ?? [];
  if (!version || !etag || (until && request.receivedAt > Number(until))) return null;
  const text = await version.now(request, runtime);
  return text !== null && digestOf(event, text + until) === digest ? notModified(etag) : null;
}

function etagOf({ version }: Route, event: GatewayEvent, answer: unknown, body: string): string {
  if (!version) return `"${hashedKey(body).slice(0, 22)}"`;
  const { text, until } = version.of(answer);
  return `"${digestOf(event, text + (until ?? ""))}.${until ?? ""}"`;
}

function respondRaw({ body, type, cacheControl = "no-store", fileName, headers: own }: Raw["raw"]): Response {
  const disposition =
    fileName === undefined ? undefined : { "content-disposition": `attachment; filename="${fileName}"` };
  const headers = {
    "content-type": type,
    "cache-control": cacheControl,
    "x-content-type-options": "nosniff",
    ...disposition,
    ...own,
  };
  if (typeof body === "string") return { statusCode: 200, headers, body };
  return { statusCode: 200, headers, body: Buffer.from(body).toString("base64"), isBase64Encoded: true };
}

export function respond(route: Route, event: GatewayEvent, answer: unknown): Response {
  const { raw } = answer as Partial<Raw>;
  if (raw) return respondRaw(raw);
  const body = asciiJson(answer);
  const headers = { "content-type": "application/json", "cache-control": "no-store" };
  if (!route.polled) return { statusCode: route.status ?? 200, headers, body };
  const etag = etagOf(route, event, answer, body);
  return tagsIn(event).some((tag) => tag === etag || tag === "*")
    ? notModified(etag)
    : { statusCode: 200, headers: { ...headers, ...cachingOf(etag) }, body };
}
