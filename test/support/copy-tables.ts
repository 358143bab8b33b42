import { PutCommand } from "@aws-sdk/lib-dynamodb";
import { createTables } from "../../functions/store/create-tables.ts";
import { scan } from "../../functions/store/database.ts";

/** Does what DynamoDB's restore does: puts the same items in new tables. */
export async function copyTables(db) {
  const copy = { ...db, tables: { events: "events-restored", state: "state-restored" } };
  await createTables(copy);
  for (const [table, TableName] of Object.entries(copy.tables))
    for await (const Item of scan(db, table)) await db.client.send(new PutCommand({ TableName, Item }));
  return copy;
}
