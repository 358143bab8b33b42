import { ScanCommand } from "@aws-sdk/lib-dynamodb";
import { type Database, paged } from "./database.ts";

/** One of `segments` parts of every stream there is. It reads the whole events table, and trusts no register or index. */
export async function* scanStreamNames(db: Database, segment: number, segments: number): AsyncGenerator<string> {
  const request = {
    TableName: db.tables.events,
    ConsistentRead: true,
    Segment: segment,
    TotalSegments: segments,
    FilterExpression: "#version = :first",
    ProjectionExpression: "#stream",
    ExpressionAttributeNames: { "#stream": "stream", "#version": "version" },
    ExpressionAttributeValues: { ":first": 1 },
  };
  const firsts = paged<{ stream: string }>((start) =>
    db.client.send(new ScanCommand({ ...request, ExclusiveStartKey: start })),
  );
  for await (const { stream } of firsts) yield stream;
}
