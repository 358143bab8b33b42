import { createHmac } from "node:crypto";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { platformsOf } from "../../../core/settings.ts";
import { transact } from "../../../store/transaction.ts";
import { readLogHead } from "../../log/index.ts";
import { cursorAt } from "../cursor.ts";
import { putWebhook, readWebhook, type Webhook } from "./records.ts";

/** How long a former secret goes on signing after a rotation. */
const OVERLAP_MS = 86_400_000;

export const NOTHING_PENDING = { passed: [], held: [], failure: null, goneUrl: null } satisfies Partial<Webhook>;

export interface Endpoint {
  url: string;
  types?: string[] | undefined;
  /** Set for a platform's own, which gets only its players' items. */
  platform?: string;
}

/** The deployment's endpoints, and each platform's as `acme:crm`. */
export function endpointNames(runtime: Runtime): string[] {
  const ofPlatforms = [...platformsOf(runtime)].flatMap(([platform, settings]) =>
    Object.keys(settings?.webhooks ?? {}).map((name) => `${platform}:${name}`),
  );
  return [...Object.keys(runtime.config.webhooks), ...ofPlatforms];
}

/** A platform's endpoint can change or go at any time. */
export function endpointOf(runtime: Runtime, name: string): Endpoint | undefined {
  const [, platform, own = name] = /^([^:]+):(.*)$/.exec(name) ?? [];
  const webhooks = platform ? platformsOf(runtime).get(platform)?.webhooks : runtime.config.webhooks;
  const endpoint = webhooks && Object.hasOwn(webhooks, own) ? webhooks[own] : undefined;
  return endpoint && { ...endpoint, ...(platform && { platform }) };
}

export const newSalt = (runtime: Runtime): string => runtime.randomBytes(16).toString("hex");

/** An endpoint's record. The first call is the moment from which it gets items. */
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
  return Promise.all(endpointNames(runtime).map((name) => openWebhook(runtime, name)));
}

export const saltsStillSigning = (runtime: Runtime, { formerSalts }: Webhook): Webhook["formerSalts"] =>
  formerSalts.filter(({ rotatedAt }) => Math.abs(runtime.now() - rotatedAt) < OVERLAP_MS);

/** The keys that sign its deliveries, the present one first. The tables alone do not give them away. */
export async function keysOf(runtime: Runtime, webhook: Webhook): Promise<[Buffer, ...Buffer[]]> {
  const secret = await logStorageOf(runtime).webhookSecret();
  const keyFrom = (text: string): Buffer => createHmac("sha256", secret).update(`${webhook.name} ${text}`).digest();
  return [keyFrom(webhook.salt), ...saltsStillSigning(runtime, webhook).map(({ salt }) => keyFrom(salt))];
}
