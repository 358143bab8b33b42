import { OpenAPIRegistry, OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import { NO_FIELDS, type Route } from "../../core/http/route.ts";
import { Components, pascalCase } from "./components.ts";
import { problemsOf } from "./problems.ts";
import type { Content, Document, Schema } from "./schema.ts";
import { explain, glossaryOf, INTRODUCTION, SECURITY_SCHEMES, signatureScheme, TAGS, TOPICS } from "./words.ts";

const keyHeader = z.object({ "Idempotency-Key": z.string().min(1).max(128).optional() });
const pollHeader = z.object({ "If-None-Match": z.string().optional() });
const ETAG = { ETag: { description: "For the next request's `If-None-Match`", schema: { type: "string" } } } as const;
const TEXT = { schema: { type: "string" } } as const;

const pathOf = ({ path }: Route): string => path.replace("+}", "}");

const placeOf = ({ topic = "" }: Route): number => (TOPICS.includes(topic) ? TOPICS.indexOf(topic) : TOPICS.length);

/** Generated clients use it as a method's name, so it must never change. */
function operationId({ method, path }: Route): string {
  return method.toLowerCase() + pascalCase(path.slice("/v1".length).replace(/\{(\w+)\}/g, "by/$1"));
}

function securityOf({ access, signed }: Route): Record<string, string[]>[] {
  if (signed) return [{ [`${signed.protocol}Signature`]: [] }];
  return access === "public" ? [] : [{ [access === "player" ? "sessionToken" : "staffToken"]: [] }];
}

function successOf(route: Route): RouteConfig["responses"] {
  const { status = 200, answer, polled } = route;
  const json = { "application/json": { schema: answer } };
  const content = {
    json,
    csv: { ...json, "text/csv": TEXT },
    text: { "text/plain": TEXT },
    html: { "text/html": TEXT },
    bytes: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } as const,
  }[route.media ?? "json"];
  return {
    [status]: { description: status === 202 ? "Started" : "Success", content, ...(polled && { headers: ETAG }) },
    ...(polled && { 304: { description: "Unchanged since the ETag in `If-None-Match`" } }),
  };
}

const OPEN_TO_CASINOS = " A casino's own staff may call it too, for their casino.";

function describe(route: Route): RouteConfig {
  const { method, summary, access, params, query, polled, body = NO_FIELDS } = route;
  const posted = method === "POST";
  const staff = typeof access !== "string";
  const headers = posted && (staff || access === "player") ? keyHeader : polled ? pollHeader : undefined;
  // An empty body stands for `{}`.
  const required = !body.safeParse({}).success;
  return {
    method: posted ? "post" : "get",
    path: pathOf(route),
    summary,
    operationId: operationId(route),
    // Generators make a class of each tag, so the finer grouping is an extension.
    tags: [staff ? "staff" : access],
    "x-topic": route.topic ?? "Other",
    ...(staff && { description: `Roles: ${access.join(", ")}.${route.scoped ? OPEN_TO_CASINOS : ""}` }),
    security: securityOf(route),
    request: {
      params,
      query,
      headers,
      ...(posted && { body: { required, content: { "application/json": { schema: body } } } }),
    },
    responses: { ...successOf(route), ...problemsOf(route) },
  };
}

/** Without a format, generators give a number 32 bits, which an amount overflows. */
function widened(_key: string, value: Schema | null): unknown {
  const types = [value?.type].flat();
  if (types.includes("integer")) return { ...value, format: "int64" };
  if (!types.includes("number")) return value;
  return value?.enum?.every(Number.isInteger)
    ? { ...value, type: "integer", format: "int64" }
    : { ...value, format: "double" };
}

/** Moves every shape into the components. The names that were chosen go first, so that a shared shape gets one. */
function nameShapes({ paths, components }: Document, routes: readonly Route[], better: Record<string, string>): void {
  const named = new Components(components.schemas, better);
  const places = routes.flatMap((route): { content?: Content; chosen?: string; made: string }[] => {
    const operation = paths[pathOf(route)]?.[route.method.toLowerCase()];
    const [{ body, answer }, name] = [route.names ?? {}, pascalCase(operationId(route))];
    return [
      { content: operation?.requestBody?.content, chosen: body, made: `${name}Request` },
      { content: operation?.responses[route.status ?? 200]?.content, chosen: answer, made: `${name}Answer` },
    ];
  });
  for (const { content, chosen, made } of places.toSorted((a, b) => Number(!a.chosen) - Number(!b.chosen))) {
    const json = content?.["application/json"];
    if (json) json.schema = named.name(json.schema, chosen ?? made);
  }
  components.schemas = Object.fromEntries(Object.entries(named.schemas).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export async function openApiDocument(gameIds: readonly string[], routes: readonly Route[]): Promise<Document> {
  const glossary = await glossaryOf(routes);
  const registry = new OpenAPIRegistry();
  const signatures = routes.flatMap(({ signed }) =>
    signed ? [[`${signed.protocol}Signature`, signatureScheme(signed)] as const] : [],
  );
  for (const [name, scheme] of Object.entries({ ...SECURITY_SCHEMES, ...Object.fromEntries(signatures) }))
    registry.registerComponent("securitySchemes", name, scheme);
  for (const route of routes) registry.registerPath(describe(route));
  for (const callback of glossary.callbacks) registry.registerWebhook(callback);
  const generated = new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: "3.1.0",
    info: { title: "Croupier", version: "1", description: INTRODUCTION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/", description: "The server that this document was read from" }],
    tags: TAGS,
  });
  const document: Document = JSON.parse(JSON.stringify(generated, widened));
  document.components.schemas.GameId = { type: "string", enum: [...gameIds] };
  // Sorted only now, since the generator makes a named schema nullable everywhere if it first meets it so.
  const inOrder = routes.toSorted((a, b) => placeOf(a) - placeOf(b));
  document.paths = Object.fromEntries(inOrder.map(pathOf).map((path) => [path, document.paths[path] ?? {}]));
  nameShapes(document, inOrder, glossary.names);
  explain(document, glossary);
  return document;
}
