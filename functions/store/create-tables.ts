import {
  CreateTableCommand,
  type CreateTableCommandInput,
  type KeySchemaElement,
  waitUntilTableExists,
} from "@aws-sdk/client-dynamodb";
import type { Database } from "./database.ts";
import { type Key, TABLES, type TableDefinition, type TableNames } from "./tables.ts";

const keySchema = ({ partitionKey, sortKey }: { partitionKey: Key; sortKey: Key }): KeySchemaElement[] => [
  { AttributeName: partitionKey.name, KeyType: "HASH" },
  { AttributeName: sortKey.name, KeyType: "RANGE" },
];

function createTableInput(name: string, table: TableDefinition): CreateTableCommandInput {
  const keys = [table, ...table.indexes].flatMap(({ partitionKey, sortKey }) => [partitionKey, sortKey]);
  const indexes = table.indexes.map((index) => ({
    IndexName: index.name,
    KeySchema: keySchema(index),
    Projection: { ProjectionType: "INCLUDE" as const, NonKeyAttributes: [...index.includes] },
  }));
  return {
    TableName: name,
    BillingMode: "PAY_PER_REQUEST",
    KeySchema: keySchema(table),
    AttributeDefinitions: keys.map((key) => ({ AttributeName: key.name, AttributeType: key.type })),
    ...(indexes.length > 0 && { GlobalSecondaryIndexes: indexes }),
  };
}

/** Creates the tables that are missing on a local engine. On AWS, CDK does. */
export async function createTables({ client, tables }: Database): Promise<void> {
  for (const [table, definition] of Object.entries(TABLES)) {
    const TableName = tables[table as keyof TableNames];
    await client.send(new CreateTableCommand(createTableInput(TableName, definition))).catch((error: Error) => {
      if (error.name !== "ResourceInUseException") throw error;
    });
    await waitUntilTableExists({ client, minDelay: 0.05, maxDelay: 1, maxWaitTime: 30 }, { TableName });
  }
}
