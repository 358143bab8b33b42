import { CreateTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { EventStore, EventType } from "@castore/core";
import { DynamoDBSingleTableEventStorageAdapter } from "@castore/event-storage-adapter-dynamodb";
import type { Database } from "../functions/store/database.ts";

const TABLE = "castore-events";

interface Total {
  aggregateId: string;
  version: number;
  total: number;
}

export interface Castore {
  /** Makes a wallet with this many events, and returns a command on it. */
  walletWith(events: number): Promise<() => Promise<void>>;
}

/** The least that Castore can do for a stake: load a wallet and a round, and push an event to each in one transaction. */
export async function startCastore({ client }: Database): Promise<Castore> {
  // It shares our client's settings and middleware, so that the engine treats both alike.
  const dynamoDBClient = Object.create(DynamoDBClient.prototype, {
    config: { value: client.config },
    middlewareStack: { value: client.middlewareStack },
  }) as DynamoDBClient;
  await dynamoDBClient.send(
    new CreateTableCommand({
      TableName: TABLE,
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: [
        { AttributeName: "aggregateId", KeyType: "HASH" },
        { AttributeName: "version", KeyType: "RANGE" },
      ],
      AttributeDefinitions: [
        { AttributeName: "aggregateId", AttributeType: "S" },
        { AttributeName: "version", AttributeType: "N" },
      ],
    }),
  );
  const storeOf = (eventStoreId: string) =>
    new EventStore({
      eventStoreId,
      eventTypes: [new EventType<"MOVED", { amount: number }>({ type: "MOVED" })],
      reducer: (sofar: Total | undefined, { aggregateId, version, payload }): Total => ({
        aggregateId,
        version,
        total: (sofar?.total ?? 0) + payload.amount,
      }),
      eventStorageAdapter: new DynamoDBSingleTableEventStorageAdapter({ tableName: TABLE, dynamoDBClient }),
    });
  const [wallets, rounds] = [storeOf("wallets"), storeOf("rounds")];
  const moved = (aggregateId: string, version: number, amount: number) =>
    ({ aggregateId, version, type: "MOVED", payload: { amount } }) as const;
  let count = 0;

  return {
    async walletWith(events) {
      const walletId = `wallet-${++count}`;
      for (let from = 1; from <= events; from += 100) {
        const group = Array.from({ length: Math.min(100, events - from + 1) }, (_, index) =>
          wallets.groupEvent(moved(walletId, from + index, 1000)),
        );
        await EventStore.pushEventGroup(...(group as [(typeof group)[number]]));
      }
      return async () => {
        const roundId = `round-${++count}`;
        const [{ aggregate: wallet }, { aggregate: round }] = await Promise.all([
          wallets.getExistingAggregate(walletId),
          rounds.getAggregate(roundId),
        ]);
        await EventStore.pushEventGroup(
          wallets.groupEvent(moved(walletId, wallet.version + 1, -25)),
          rounds.groupEvent(moved(roundId, (round?.version ?? 0) + 1, 25)),
        );
      };
    },
  };
}
