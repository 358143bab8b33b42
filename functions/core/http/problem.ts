import type { ZodType } from "zod";
import type { Refusal, RefusalCode } from "../../../domain/refusal.ts";

export const STATUSES: Readonly<Record<RefusalCode, number>> = {
  "invalid-request": 400,
  unauthenticated: 401,
  "token-expired": 401,
  forbidden: 403,
  "not-found": 404,
  "wrong-phase": 409,
  "not-your-turn": 409,
  "timed-out": 409,
  "round-in-progress": 409,
  "no-bet": 409,
  "no-free-round": 409,
  "no-previous-bet": 409,
  "not-seated": 409,
  "already-seated": 409,
  "seat-taken": 409,
  "table-full": 409,
  "commitment-changed": 409,
  "already-voided": 409,
  "round-changed": 409,
  "game-disabled": 409,
  "table-closed": 409,
  "set-in-config": 409,
  "settings-changed": 409,
  "seed-withheld": 409,
  "payload-too-large": 413,
  "insufficient-funds": 422,
  "above-maximum": 422,
  "currency-mismatch": 422,
  "limit-reached": 422,
  excluded: 422,
  suspended: 422,
  "platform-wallet": 422,
  "too-fast": 422,
  "too-many-changes": 422,
  "idempotency-key-reused": 422,
  "reference-reused": 422,
  "rate-limited": 429,
  "try-again": 503,
};

// Refusals that come together, for a route's `refuses`.
export const WHEN_ADMITTING = ["currency-mismatch", "limit-reached", "excluded", "suspended"] as const;
/** A casino's wallet can answer any stake with a limit of its own. */
export const WHEN_STAKING = ["insufficient-funds", "limit-reached", "platform-wallet"] as const;
export const WHEN_OPENING = [
  ...WHEN_ADMITTING,
  ...WHEN_STAKING,
  "above-maximum",
  "game-disabled",
  "round-in-progress",
  "too-fast",
] as const;
export const WHEN_LATE = ["wrong-phase", "timed-out"] as const;

export interface Response {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
  isBase64Encoded?: boolean;
}

/** The body of an error in the API's usual form. A refusal's facts are among its fields. */
export interface Problem {
  status: number;
  code: RefusalCode | "internal-error";
  detail: string;
  errors?: { path: string; message: string }[];
  [fact: string]: unknown;
}

/** Another form of error, for routes whose callers dictate one. */
export interface ErrorForm {
  description: string;
  schema: ZodType;
  of(problem: Problem): { status: number; body: object };
}

export function inForm(form: ErrorForm, response: Response): Response {
  const { status, body } = form.of(JSON.parse(response.body));
  const { "www-authenticate": _, ...headers } = response.headers;
  return {
    statusCode: status,
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(body),
  };
}

function problemOf(status: number, code: string, detail: string, facts?: Refusal["facts"]): Response {
  const title = code.charAt(0).toUpperCase() + code.slice(1).replaceAll("-", " ");
  const headers: Record<string, string> = { "content-type": "application/problem+json", "cache-control": "no-store" };
  if (status === 401) headers["www-authenticate"] = "Bearer";
  if (status === 503 || status === 429) headers["retry-after"] = String(facts?.retryAfterSeconds ?? 1);
  return {
    statusCode: status,
    headers,
    body: JSON.stringify({ type: `urn:croupier:problem:${code}`, title, status, code, detail, ...facts }),
  };
}

export const problem = ({ refused, detail, facts }: Refusal): Response =>
  problemOf(STATUSES[refused], refused, detail, facts);

export const internalError = (detail: string): Response => problemOf(500, "internal-error", detail);
