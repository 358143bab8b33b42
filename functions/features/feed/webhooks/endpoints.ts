import { createHmac } from "node:crypto";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { transact } from "../../../store/transaction.ts";
import { readLogHead } from "../../log/index.ts";
import { cursorAt } from "../cursor.ts";
import { putWebhook, readWebhook, type Webhook } from "./records.ts";

/** How long a former secret goes on signing after a rotation. */
const OVERLAP_MS = 86_400_000;

export const NOTHING_PENDING = { passed: [], held: [], failure: null, goneUrl: null } satisfies Partial<Webhook>;

export const newSalt = (runtime: Runtime): string => runtime.randomBytes(16).toString("hex");

/** An endpoint of the config. The first call is the moment from which it gets items. */
export async function openWebhook(runtime: Runtime, name: string): Promise<Webhook> {
  const { db } = runtime;
  for (;;) {
    const stored = await readWebhook(db, name);
    if (stored) return stored;
    const head = await readLogHead(db);
    const start = cursorAt(head, { index: head?.size ?? 0, item: 0 });
    const fresh = { ...NOTHING_PENDING, lastError: null, salt: newSalt(runtime), formerSalts: [] };
    await transact(db, [putWebhook(db, { name, since: runtime.now(), start, after: start, ...fresh }, undefined)]);
  }
}

export async function openWebhooks(runtime: Runtime): Promise<Webhook[]> {
  return Promise.all(Object.keys(runtime.config.webhooks).map((name) => openWebhook(runtime, name)));
}

export const saltsStillSigning = (runtime: Runtime, { formerSalts }: Webhook): Webhook["formerSalts"] =>
  formerSalts.filter(({ rotatedAt }) => Math.abs(runtime.now() - rotatedAt) < OVERLAP_MS);

/** The keys that sign its deliveries, the present one first. The tables alone do not give them away. */
export async function keysOf(runtime: Runtime, webhook: Webhook): Promise<[Buffer, ...Buffer[]]> {
  const secret = await logStorageOf(runtime).webhookSecret();
  const keyFrom = (text: string): Buffer => createHmac("sha256", secret).update(`${webhook.name} ${text}`).digest();
  return [keyFrom(webhook.salt), ...saltsStillSigning(runtime, webhook).map(({ salt }) => keyFrom(salt))];
}
