import { setTimeout } from "node:timers/promises";
import { BatchGetCommand } from "@aws-sdk/lib-dynamodb";
import pMap from "p-map";
import { type Database, type Item, StoreUnavailable, storeFailure } from "./database.ts";
import type { TableNames } from "./tables.ts";
import { MAX_WRITES, transact, type Write } from "./transaction.ts";

const KEYS_PER_CALL = 100;
const MAX_ATTEMPTS = 6;
export const CALLS_AT_ONCE = 16;

export const projectionOf = (
  attributes: readonly string[],
): { ProjectionExpression: string; ExpressionAttributeNames: Record<string, string> } => ({
  ProjectionExpression: attributes.map((name) => `#${name}`).join(),
  ExpressionAttributeNames: Object.fromEntries(attributes.map((name) => [`#${name}`, name])),
});

/** The items that exist, in no order. The keys must differ. */
export async function getItems<T>(
  db: Database,
  table: keyof TableNames,
  keys: readonly Item[],
  attributes?: readonly string[],
  { mayLag = false } = {},
): Promise<T[]> {
  const name = db.tables[table];
  async function read(Keys: Item[], attempt: number): Promise<T[]> {
    const request = { Keys, ConsistentRead: !mayLag, ...(attributes && projectionOf(attributes)) };
    const answer = await db.client.send(new BatchGetCommand({ RequestItems: { [name]: request } })).catch(storeFailure);
    const [found, left] = [answer.Responses?.[name], answer.UnprocessedKeys?.[name]?.Keys ?? []];
    // DynamoDB says "no such items" with an empty list.
    if (!found && left.length === 0) throw new StoreUnavailable("DynamoDB's answer has no list of items");
    const items = (found ?? []) as T[];
    if (left.length === 0) return items;
    if (attempt === MAX_ATTEMPTS) throw new StoreUnavailable("DynamoDB keeps leaving items unread");
    await setTimeout(Math.random() * 25 * 2 ** attempt);
    return [...items, ...(await read(left, attempt + 1))];
  }
  return (await pMap(slicesOf(keys, KEYS_PER_CALL), (some) => read(some, 1), { concurrency: CALLS_AT_ONCE })).flat();
}

/**
 * Writes that need not land together, in as many transactions as they take. A failed condition drops its transaction
 * alone. They go one at a time unless told, since writes to one partition share its throughput.
 */
export async function writeAll(db: Database, writes: readonly Write[], concurrency = 1): Promise<void> {
  await pMap(slicesOf(writes, MAX_WRITES), (some) => transact(db, some), { concurrency });
}

/** DynamoDB takes only so many keys or writes in one call. */
export const slicesOf = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, slice) => items.slice(slice * size, (slice + 1) * size));
