import { DeleteCommand, ScanCommand } from "@aws-sdk/lib-dynamodb";
import type { Item } from "../../functions/adapters/dynamodb/database.ts";
import { TABLES } from "../../functions/adapters/dynamodb/tables.ts";
import type { Runtime } from "../../functions/app/runtime.ts";
import { resting } from "./pacing.ts";
import type { Job } from "./scheduler.ts";

const PAGE_ITEMS = 500;

/**
 * Stands in for DynamoDB's time to live. Each run takes one page of the state table, so that play never waits long for
 * the engine, and a pass starts `restMs` after the last one ended.
 */
export function expiryJob({ db, now }: Runtime, restMs: number): Job {
  const TableName = db.tables.state;
  let after: Item | undefined;
  let pagesWithMore = 0;

  async function deletePage(): Promise<void> {
    const expired = "#expires < :now";
    const terms = {
      TableName,
      ExpressionAttributeNames: { "#expires": TABLES.state.timeToLive },
      ExpressionAttributeValues: { ":now": Math.floor(now() / 1000) },
    };
    const page = { ProjectionExpression: "pk, sk", Limit: PAGE_ITEMS, ExclusiveStartKey: after };
    const found = await db.client.send(new ScanCommand({ ...terms, ...page, FilterExpression: expired }));
    for (const Key of found.Items ?? []) {
      // The condition spares an item that has been renewed since the scan.
      await db.client.send(new DeleteCommand({ ...terms, Key, ConditionExpression: expired })).catch((error: Error) => {
        if (error.name !== "ConditionalCheckFailedException") throw error;
      });
    }
    after = found.LastEvaluatedKey;
    if (after) pagesWithMore++;
  }
  return resting(deletePage, restMs, () => pagesWithMore);
}
