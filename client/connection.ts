import { CroupierError, type ErrorCode } from "./error.ts";
import { randomId } from "./random.ts";
import { remember } from "./recent.ts";
import { isTurnedAwayUnread, isWorthRetrying, pauseMs } from "./retry.ts";

export interface ConnectionOptions {
  /** Where the API is, without `/v1`. In a browser, "" is the page's own origin. */
  url: string;
  /** A function is asked before every attempt, so that it can renew the token. */
  token?: string | (() => string | Promise<string>);
  /** How often a request is sent before its error is thrown. The default is 5. */
  attempts?: number;
  /** For each attempt. The default is 10,000. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export interface CommandOptions {
  /** Your own key, to repeat a command safely after an uncertain error or a restart. */
  idempotencyKey?: string;
  /** Lets the request outlive the page that sends it. */
  keepalive?: boolean;
}

type Query = Record<string, string | number | undefined>;

export interface Connection {
  /** `changed` says that the last answer is known to be out of date, which spares the server comparing it. */
  get<Answer>(path: string, query?: Query, changed?: boolean): Promise<Answer>;
  post<Answer>(path: string, body?: object, options?: CommandOptions): Promise<Answer>;
  /** For a slow request that must not be repeated. It waits as long as the gateway does. */
  postOnce<Answer>(path: string, body: object): Promise<Answer>;
  /** For an answer that is not JSON. It must be of this media type. */
  getText(path: string, query: Query, type: string): Promise<string>;
  /** The server's time in milliseconds, from the latest answer. */
  now(): number;
  /** Where the API is, with `/v1`. */
  base: string;
  token(): Promise<string | undefined>;
}

interface Call extends CommandOptions {
  path: string;
  body?: string;
  /** Of the answer, unless it is JSON. */
  type?: string;
  changed?: boolean | undefined;
  once?: boolean;
}

const GATEWAY_TIMEOUT_MS = 30_000;

type Outcome = { text: string } | { error: CroupierError; retryAfter: string | null };

/** Builds a path from a template, and percent-encodes what is put into it. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  // A URL parser resolves these, encoded or not, and the request would reach another route.
  const lost = values.find((value) => /^\.{0,2}$/.test(value));
  if (lost !== undefined)
    throw new CroupierError("invalid-request", `"${lost}" cannot be used as an id in a URL.`, { status: 400 });
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** AWS's HTTP API decodes a path before it routes, so a player's id with `?`, `#` or `%` travels in the query. */
export function routable(address: string): string {
  const [, id, rest] = /^\/admin\/players\/([^/?]*%(?:3F|23|25)[^/?]*)(.*)$/.exec(address) ?? [];
  return rest === undefined ? address : `/admin/players/-${rest}${rest.includes("?") ? "&" : "?"}playerId=${id}`;
}

function parse(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}

function errorOf({ status, headers }: Response, text: string, { idempotencyKey }: Call): CroupierError {
  const facts = parse(text) ?? {};
  const particulars = { status, facts, requestId: headers.get("x-request-id"), idempotencyKey };
  if (typeof facts.code === "string" && typeof facts.detail === "string") {
    return new CroupierError(facts.code as ErrorCode, facts.detail, particulars);
  }
  // API Gateway turns these away itself, in words of its own.
  if (status === 401) return new CroupierError("unauthenticated", "The token was not accepted.", particulars);
  if (status === 403) return new CroupierError("forbidden", "The token does not allow this.", particulars);
  return new CroupierError("unexpected", `The answer, with status ${status}, is not one of the API's.`, particulars);
}

function withQuery(address: string, query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
  return String(search) ? `${address}?${search}` : address;
}

export function connect(options: ConnectionOptions): Connection {
  const { token, attempts = 5, timeoutMs = 10_000, fetch: send = fetch } = options;
  const base = `${options.url.replace(/\/+$/, "")}/v1`;
  const tagged = new Map<string, { etag: string; text: string }>();
  let clockAheadMs = 0;

  const currentToken = async (): Promise<string | undefined> => (typeof token === "function" ? token() : token);

  async function attempt(call: Call): Promise<Outcome> {
    const { body, idempotencyKey, keepalive } = call;
    const bearer = await currentToken();
    const known = body === undefined && !call.changed ? tagged.get(call.path) : undefined;
    const headers = new Headers();
    if (bearer) headers.set("authorization", `Bearer ${bearer}`);
    if (body !== undefined) headers.set("content-type", "application/json");
    if (idempotencyKey) headers.set("idempotency-key", idempotencyKey);
    if (known) headers.set("if-none-match", known.etag);

    let response: Response;
    let text: string;
    try {
      const method = body === undefined ? "GET" : "POST";
      const signal = AbortSignal.timeout(call.once ? GATEWAY_TIMEOUT_MS : timeoutMs);
      // A browser would send the tag that it has cached.
      const caching = call.changed ? { cache: "no-store" as const } : {};
      response = await send(base + routable(call.path), { method, headers, body, keepalive, signal, ...caching });
      text = await response.text();
    } catch (cause) {
      const error = new CroupierError("unreachable", `No answer came from ${base}.`, { idempotencyKey, cause });
      return { error, retryAfter: null };
    }

    const serverTime = Date.parse(response.headers.get("x-server-time") ?? "");
    if (!Number.isNaN(serverTime)) clockAheadMs = serverTime - Date.now();
    if (known && response.status === 304) return known;
    const expected = call.type ? response.headers.get("content-type")?.startsWith(call.type) : parse(text);
    if (!response.ok || !expected) {
      return { error: errorOf(response, text, call), retryAfter: response.headers.get("retry-after") };
    }
    const etag = response.headers.get("etag");
    if (etag && body === undefined) remember(tagged, call.path, { etag, text });
    return { text };
  }

  async function request<Answer>(call: Call): Promise<Answer> {
    let inDoubt = false;
    for (let count = 1; ; count++) {
      const outcome = await attempt(call);
      if ("text" in outcome) return call.type ? (outcome.text as Answer) : JSON.parse(outcome.text);
      outcome.error.uncertain ||= inDoubt && isTurnedAwayUnread(outcome.error.status);
      inDoubt = outcome.error.uncertain;
      const pause = pauseMs(count, outcome.retryAfter);
      if (call.once || !(count < attempts) || pause === null || !isWorthRetrying(outcome.error)) throw outcome.error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }

  return {
    get: (address, query = {}, changed) => request({ path: withQuery(address, query), changed }),
    getText: (address, query, type) => request({ path: withQuery(address, query), type }),
    post: (address, body = {}, { idempotencyKey = randomId(), keepalive } = {}) =>
      request({ path: address, body: JSON.stringify(body), idempotencyKey, keepalive }),
    postOnce: (address, body) => request({ path: address, body: JSON.stringify(body), once: true }),
    now: () => Date.now() + clockAheadMs,
    base,
    token: currentToken,
  };
}
