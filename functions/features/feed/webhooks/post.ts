// One delivery, after Standard Webhooks.
import { createHmac } from "node:crypto";
import { whyUnanswered } from "../../../core/unanswered.ts";

const TIMEOUT_MS = 15_000;
/** Statuses that speak of the receiver's load or of a gateway before it, and not of the item. */
const UNAVAILABLE = [429, 502, 503, 504];

export interface Delivery {
  url: string;
  id: string;
  body: string;
  /** The delivery carries one signature for each. */
  keys: readonly Buffer[];
  now: number;
}

export interface Rejected {
  itemId: string;
  /** Whether the receiver objects to this item, cannot take any for now, or wants no more. */
  kind: "item" | "outage" | "gone";
  message: string;
  /** How long the receiver asked us to wait. */
  waitMs: number;
}

export const secretText = (key: Buffer): string => `whsec_${key.toString("base64")}`;

/** `Retry-After` is seconds or a date. */
function waitAskedBy({ headers }: Response, now: number): number {
  const asked = headers.get("retry-after")?.trim() ?? "";
  return (/^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now) || 0;
}

function kindOf({ status }: Response): Rejected["kind"] {
  if (status === 410) return "gone";
  return status < 400 || UNAVAILABLE.includes(status) ? "outage" : "item";
}

function noAnswer(error: Error): string {
  if (error.name === "TimeoutError") return `It gave no answer in ${TIMEOUT_MS / 1000} seconds`;
  return `It gave no answer (${whyUnanswered(error)})`;
}

/** Null if the receiver took it. Its answer's body is never read. */
export async function post(send: typeof fetch, { url, id, body, keys, now }: Delivery): Promise<Rejected | null> {
  const timestamp = String(Math.floor(now / 1000));
  const signatures = keys.map((key) => createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64"));
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.map((signature) => `v1,${signature}`).join(" "),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await send(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel().catch(() => {});
    if (response.ok) return null;
    const message = `It answered ${response.status}`;
    return { itemId: id, kind: kindOf(response), message, waitMs: waitAskedBy(response, now) };
  } catch (error) {
    return { itemId: id, kind: "outage", message: noAnswer(error as Error), waitMs: 0 };
  }
}
