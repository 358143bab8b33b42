import { DeleteCommand, ScanCommand } from "@aws-sdk/lib-dynamodb";
import { type Database, type Item, storeFailure } from "./database.ts";
import { TABLES } from "./tables.ts";

const PAGE_ITEMS = 500;
const EXPIRED = "#expires < :now";

/** Deletes what has expired in one page of the state table. Returns the key to go on after, unless that was the last. */
export async function deleteExpired(db: Database, now: number, after: Item | undefined): Promise<Item | undefined> {
  const terms = {
    TableName: db.tables.state,
    ExpressionAttributeNames: { "#expires": TABLES.state.timeToLive },
    ExpressionAttributeValues: { ":now": Math.floor(now / 1000) },
  };
  const page = {
    FilterExpression: EXPIRED,
    ProjectionExpression: "pk, sk",
    Limit: PAGE_ITEMS,
    ExclusiveStartKey: after,
  };
  const found = await db.client.send(new ScanCommand({ ...terms, ...page })).catch(storeFailure);
  for (const Key of found.Items ?? []) {
    // The condition spares an item that has been renewed since the scan.
    await db.client.send(new DeleteCommand({ ...terms, Key, ConditionExpression: EXPIRED })).catch((error: Error) => {
      if (error.name !== "ConditionalCheckFailedException") storeFailure(error);
    });
  }
  return found.LastEvaluatedKey;
}
