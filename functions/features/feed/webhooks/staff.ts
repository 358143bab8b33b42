import { isRefusal, type Refusal, refuse } from "../../../../domain/refusal.ts";
import { execute, type Sender } from "../../../core/commands/execute.ts";
import { note } from "../../../core/commands/notes.ts";
import { inScope, type Scope } from "../../../core/http/scope.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { readLogHead } from "../../log/index.ts";
import { positionOf } from "../cursor.ts";
import { NOT_OUR_CURSOR } from "../read.ts";
import { endpointOf, NOTHING_PENDING, newSalt, openWebhook, saltsStillSigning } from "./endpoints.ts";
import { putWebhook, type Webhook } from "./records.ts";
import { failuresOf, isDisabled } from "./retries.ts";
import { viewWebhook, type WebhookView } from "./view.ts";

/** What staff do to an endpoint, and the significant event that records it. */
interface Change {
  what: string;
  facts?: object;
  next: Partial<Webhook>;
}
type Decide = (webhook: Webhook, runtime: Runtime) => Promise<Change | Refusal>;

export function checkEndpoint(runtime: Runtime, name: string, scope: Scope): Refusal | null {
  const endpoint = endpointOf(runtime, name);
  if (endpoint && inScope(scope, endpoint.platform)) return null;
  return refuse("not-found", "There is no webhook with this name. A platform's is named as `<platform>:<name>`.");
}

export async function changeWebhook(
  runtime: Runtime,
  sender: Sender,
  { name, reason, showPath }: { name: string; reason: string; showPath: boolean },
  decide: Decide,
): Promise<WebhookView | Refusal> {
  return (
    checkEndpoint(runtime, name, null) ??
    execute(runtime, {
      ...sender,
      async plan(unit) {
        const webhook = await openWebhook(runtime, name);
        const change = await decide(webhook, runtime);
        if (isRefusal(change)) return change;
        await note(unit, { what: change.what, reference: name, after: change.facts ?? null, private: { reason } });
        unit.also(putWebhook(runtime.db, { ...webhook, ...change.next }, webhook));
        return null;
      },
      answer: async () => viewWebhook(runtime, await openWebhook(runtime, name), showPath),
    })
  );
}

/** Sends everything again from a cursor of the feed, or else from where the endpoint was added. */
export const rewind =
  (after: string | undefined): Decide =>
  async ({ start }, { db }) => {
    if (after !== undefined && !positionOf(await readLogHead(db), after)) return NOT_OUR_CURSOR;
    const from = after === undefined ? { after: start } : { after, since: 0 };
    return { what: "webhook-rewound", facts: { after: from.after }, next: { ...from, ...NOTHING_PENDING } };
  };

/** Gives up on an item that the endpoint rejects. Without `itemId`, there must be only one. */
export const skip =
  (wanted: string | undefined): Decide =>
  async (webhook, runtime) => {
    if (isDisabled(runtime, webhook)) return refuse("wrong-phase", "This endpoint is disabled. Resume it first.");
    const rejected = [...new Set(failuresOf(webhook).map(({ itemId }) => itemId))];
    const [oldest] = rejected;
    if (!oldest) return refuse("wrong-phase", "This endpoint is rejecting no item, so there is none to skip.");
    if (wanted === undefined ? rejected.length > 1 : !rejected.includes(wanted)) {
      return refuse("wrong-phase", `Give the itemId of an item that this endpoint rejects. The oldest is ${oldest}.`);
    }
    const itemId = wanted ?? oldest;
    const hold = webhook.held.find(({ failure }) => failure?.itemId === itemId);
    const next = hold
      ? { held: webhook.held.map((each) => (each === hold ? { ...hold, failure: null, skipped: itemId } : each)) }
      : { passed: [...webhook.passed, itemId] };
    return { what: "webhook-item-skipped", facts: { itemId }, next: { ...next, failure: null } };
  };

/** Enables an endpoint that has answered 410, and ends every wait. */
export const resume: Decide = async (webhook, runtime) => {
  if (failuresOf(webhook).length === 0) return refuse("wrong-phase", "This endpoint is not failing.");
  const held = webhook.held.map(({ failure, ...hold }) => ({
    ...hold,
    failure: failure && { ...failure, retryAt: runtime.now() },
  }));
  return { what: "webhook-resumed", next: { held, failure: null, goneUrl: null } };
};

/** Each former secret adds a signature to every delivery, and a receiver takes headers of only a few kilobytes. */
const MAX_ROTATIONS_A_DAY = 20;

export const rotate: Decide = async (webhook, runtime) => {
  const signing = saltsStillSigning(runtime, webhook);
  if (signing.length >= MAX_ROTATIONS_A_DAY) {
    return refuse("wrong-phase", `A secret can be rotated at most ${MAX_ROTATIONS_A_DAY} times in 24 hours.`);
  }
  const formerSalts = [{ salt: webhook.salt, rotatedAt: runtime.now() }, ...signing];
  return { what: "webhook-secret-rotated", next: { salt: newSalt(runtime), formerSalts } };
};
