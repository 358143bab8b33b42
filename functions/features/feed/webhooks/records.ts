import { getItems } from "../../../store/batch.ts";
import { type Database, getItem } from "../../../store/database.ts";
import { putIfTagged, type Write } from "../../../store/transaction.ts";

export interface Failure {
  itemId: string;
  /** When the endpoint began to fail, and when it last did. */
  since: number;
  at: number;
  attempts: number;
  retryAt: number;
  message: string;
}

/** A player whose items wait behind one that was rejected. The items that are about no player wait together. */
export interface Hold {
  playerId: string | null;
  /** The feed's cursor before the first of this player's items that the endpoint has not taken. */
  after: string;
  /** Null while the player's items are catching up. */
  failure: Failure | null;
  /** The id of that first item, if staff have given up on it. */
  skipped?: string;
}

/** What is kept of an endpoint. Its URL and types are the config's. */
export interface Webhook {
  name: string;
  /** It gets no item of a commit from before this time. */
  since: number;
  /** The feed's cursor at which it was added. */
  start: string;
  /** The feed's cursor before the first item that it has not taken, apart from those of held players. */
  after: string;
  /** Items beyond that cursor that it has taken, or that staff have skipped. */
  passed: string[];
  held: Hold[];
  /** Of the endpoint as a whole. Nothing is sent before its `retryAt`. */
  failure: Failure | null;
  /** The hash of the URL, if that has answered 410. */
  goneUrl: string | null;
  /** Outlasts the failure, for staff to see. */
  lastError: Pick<Failure, "at" | "itemId" | "message"> | null;
  /** Its secret derives from this. */
  salt: string;
  /** The newest first. */
  formerSalts: { salt: string; rotatedAt: number }[];
  tag: string;
}

const keyOf = (name: string): { pk: string; sk: string } => ({ pk: `webhook#${name}`, sk: "-" });

interface WebhookItem {
  webhook: string;
  tag: string;
}

function webhookIn(item: WebhookItem): Webhook {
  // Release 0.2.0 stored one former salt at most, and neither `held` nor `goneUrl`.
  const { formerSalt, ...stored } = JSON.parse(item.webhook);
  return { held: [], goneUrl: null, formerSalts: formerSalt ? [formerSalt] : [], ...stored, tag: item.tag };
}

export async function readWebhook(db: Database, name: string): Promise<Webhook | undefined> {
  const item = await getItem<WebhookItem>(db, "state", keyOf(name));
  return item && webhookIn(item);
}

/** A damaged record is left out, so that it stops no other endpoint. Its own turn fails on it. */
export async function readWebhooks(db: Database, names: readonly string[]): Promise<Webhook[]> {
  return (await getItems<WebhookItem>(db, "state", names.map(keyOf))).flatMap((item) => {
    try {
      return [webhookIn(item)];
    } catch {
      return [];
    }
  });
}

export function putWebhook(db: Database, next: Omit<Webhook, "tag">, read: Webhook | undefined): Write {
  const webhook = JSON.stringify({ ...next, tag: undefined });
  return putIfTagged(db, { ...keyOf(next.name), webhook, tag: String(Number(read?.tag ?? 0) + 1) }, read?.tag);
}
