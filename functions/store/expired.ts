import { ScanCommand } from "@aws-sdk/lib-dynamodb";
import { allOf } from "./conditions.ts";
import { type Database, type Item, storeFailure } from "./database.ts";
import { TABLES } from "./tables.ts";
import { deleteRecord, writeAlone } from "./transaction.ts";

const PAGE_ITEMS = 500;

/** Deletes what has expired in one page of the state table. Returns the key to go on after, unless that was the last. */
export async function deleteExpired(db: Database, now: number, after: Item | undefined): Promise<Item | undefined> {
  const expired = allOf([TABLES.state.timeToLive, "<", Math.floor(now / 1000)]);
  const { ConditionExpression: FilterExpression, ...terms } = expired;
  const page = { ProjectionExpression: "pk, sk", Limit: PAGE_ITEMS, ExclusiveStartKey: after };
  const command = new ScanCommand({ TableName: db.tables.state, FilterExpression, ...terms, ...page });
  const found = await db.client.send(command).catch(storeFailure);
  // The condition spares an item that has been renewed since the scan.
  for (const key of found.Items ?? []) await writeAlone(db, deleteRecord(db, key, expired));
  return found.LastEvaluatedKey;
}
