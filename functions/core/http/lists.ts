import { createCipheriv, createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { present } from "../../../domain/invariant.ts";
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

/** Encrypts, and decrypts too. The signature serves as the counter's start, so one position always gives one cursor. */
const crypt = (key: Buffer, signature: Buffer, bytes: Buffer): Buffer =>
  createCipheriv("aes-256-ctr", key, signature).update(bytes);

const SIGNATURE_BYTES = 16;

function cursorOf(keys: Keyring, id: string, list: readonly string[], position: string): string | undefined {
  const [signing, hiding] = [keys.key(id, "cursor"), keys.key(id, "cursor-position")];
  if (!signing || !hiding) return undefined;
  const mac = createHmac("sha256", signing).update(JSON.stringify([list, position]));
  const signature = mac.digest().subarray(0, SIGNATURE_BYTES);
  return `${id}.${Buffer.concat([signature, crypt(hiding, signature, Buffer.from(position))]).toString("base64url")}`;
}

/** The position is hidden, since a search can stop at something that belongs to another casino. */
export function writeCursor(keys: Keyring, at: number, list: readonly string[], position: unknown): string {
  return present(cursorOf(keys, keys.currentKey(at, "cursor").id, list, JSON.stringify(position)), "the current key");
}

const NOT_THIS_LISTS = refuseField(
  "cursor",
  "is not one that this list gave out. Pass it on unchanged, or start without one",
);

/** A cursor is signed together with the name of its list, so that it opens no other. */
export function readCursor<Position>(
  keys: Keyring,
  list: readonly string[],
  cursor: string,
): { position: Position } | Refusal {
  const [id = "", payload = ""] = cursor.split(".");
  const [key, bytes] = [keys.key(id, "cursor-position"), Buffer.from(payload, "base64url")];
  if (!key || bytes.length <= SIGNATURE_BYTES) return NOT_THIS_LISTS;
  const position = crypt(key, bytes.subarray(0, SIGNATURE_BYTES), bytes.subarray(SIGNATURE_BYTES)).toString();
  const [given, expected] = [Buffer.from(cursor), Buffer.from(cursorOf(keys, id, list, position) ?? "")];
  if (expected.length !== given.length || !timingSafeEqual(given, expected)) return NOT_THIS_LISTS;
  return { position: JSON.parse(position) };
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
