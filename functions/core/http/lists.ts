import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { type Refusal, refuseField } from "../../../domain/refusal.ts";
import type { Keyring } from "../keys/keyring.ts";
import type { Runtime } from "../runtime.ts";

const LIMIT = "must be a whole number from 1 to 200";

export const pageFields = {
  limit: z
    .string()
    .regex(/^\d+$/, LIMIT)
    .transform(Number)
    .pipe(z.int(LIMIT).min(1, LIMIT).max(200, LIMIT))
    .default(50)
    .meta({ type: "integer", minimum: 1, maximum: 200 }),
  cursor: z.string().max(1024).optional(),
};

export const listOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; cursor: z.ZodNullable<z.ZodString> }> =>
  z.object({ items: z.array(item), cursor: z.string().nullable() });

/** One page of a list, as the API answers it. */
export interface Page<Item> {
  items: Item[];
  cursor: string | null;
}

export interface Found<Item, Position> {
  items: Item[];
  /** Where the next page starts, or null at the end. */
  next: Position | null;
}

function sign(key: Buffer, list: readonly string[], id: string, payload: string): string {
  const mac = createHmac("sha256", key)
    .update(JSON.stringify([list, payload]))
    .digest("base64url");
  return `${id}.${payload}.${mac.slice(0, 22)}`;
}

export function writeCursor(keys: Keyring, at: number, list: readonly string[], position: unknown): string {
  const { id, key } = keys.currentKey(at, "cursor");
  return sign(key, list, id, Buffer.from(JSON.stringify(position)).toString("base64url"));
}

/** A cursor is signed together with the name of its list, so that it opens no other. */
export function readCursor<Position>(
  keys: Keyring,
  list: readonly string[],
  cursor: string,
): { position: Position } | Refusal {
  const [id = "", payload = ""] = cursor.split(".");
  const key = keys.key(id, "cursor");
  const [given, expected] = [Buffer.from(cursor), key && Buffer.from(sign(key, list, id, payload))];
  if (expected?.length !== given.length || !timingSafeEqual(given, expected)) {
    return refuseField("cursor", "is not one that this list gave out. Pass it on unchanged, or start without one");
  }
  return { position: JSON.parse(Buffer.from(payload, "base64url").toString()) };
}

export async function pageOf<Item, Position>(
  runtime: Runtime,
  list: readonly string[],
  cursor: string | undefined,
  find: (start: Position | undefined) => Promise<Found<Item, Position>>,
): Promise<Page<Item> | Refusal> {
  const keys = await runtime.sessionKeys();
  const start = cursor === undefined ? { position: undefined } : readCursor<Position>(keys, list, cursor);
  if ("refused" in start) return start;
  const { items, next } = await find(start.position);
  return { items, cursor: next === null ? null : writeCursor(keys, runtime.now(), list, next) };
}
