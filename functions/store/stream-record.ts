import type { DynamoDBRecord } from "aws-lambda";
import type { Commit } from "../../domain/commit.ts";
import { type CommitItem, toCommit } from "./commit-item.ts";

/** The commit in a record of the events table's stream. Null for a deletion. */
export function commitIn({ dynamodb }: DynamoDBRecord): Commit | null {
  if (!dynamodb?.NewImage) return null;
  // Lambda hands over the wire format, in which binary values are base64.
  const fields = Object.entries(dynamodb.NewImage).map(([name, { S, N, B }]) => [
    name,
    S ?? (B === undefined ? Number(N) : Buffer.from(B, "base64")),
  ]);
  return toCommit(Object.fromEntries(fields) as CommitItem);
}

/** Whether the record is of a new commit that the time index lists. */
export const isNewInIndex = ({ eventName, dynamodb }: DynamoDBRecord): boolean =>
  eventName === "INSERT" && dynamodb?.NewImage?.shard !== undefined;
