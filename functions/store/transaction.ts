import { TransactWriteCommand, type TransactWriteCommandInput } from "@aws-sdk/lib-dynamodb";
import { macOf, type NewCommit, toItem } from "./commit-item.ts";
import { type Database, type Item, storeFailure } from "./database.ts";

/** One action of a transaction. Code outside the store passes these along unopened. */
export type Write = NonNullable<TransactWriteCommandInput["TransactItems"]>[number];

const IS_NEW = {
  ConditionExpression: "attribute_not_exists(#version)",
  ExpressionAttributeNames: { "#version": "version" },
};

export function putCommit(db: Database, commit: NewCommit): Write {
  const item = toItem(commit);
  const seal = macOf(db, item);
  return { Put: { TableName: db.tables.events, Item: seal ? { ...item, seal } : item, ...IS_NEW } };
}

/** Holds the transaction to a stream that was read and is not written. */
export function stillAt(db: Database, stream: string, version: number): Write {
  return { ConditionCheck: { TableName: db.tables.events, Key: { stream, version: version + 1 }, ...IS_NEW } };
}

export const putRecord = (db: Database, item: Item): Write => ({ Put: { TableName: db.tables.state, Item: item } });

export function putNewRecord(db: Database, item: Item): Write {
  return { Put: { TableName: db.tables.state, Item: item, ConditionExpression: "attribute_not_exists(pk)" } };
}

export const deleteRecord = (db: Database, key: Item): Write => ({ Delete: { TableName: db.tables.state, Key: key } });

interface Cancellation extends Error {
  CancellationReasons?: { Code?: string }[];
}

export const MAX_WRITES = 100;

/**
 * False when a condition failed. Conflicts, throttling and lost replies throw `StoreUnavailable`, and so does a failed
 * condition beside one of those: it may be the work of an earlier send of these very items, which is still landing.
 */
export async function transact(db: Database, writes: Write[]): Promise<boolean> {
  try {
    await db.client.send(new TransactWriteCommand({ TransactItems: writes }));
    return true;
  } catch (thrown) {
    const error = thrown as Cancellation;
    const reasons = (error.CancellationReasons ?? []).map(({ Code }) => Code);
    if (reasons.includes("ValidationError")) throw error;
    const failures = new Set(reasons.filter((code) => code !== undefined && code !== "None"));
    return failures.size === 1 && failures.has("ConditionalCheckFailed") ? false : storeFailure(error);
  }
}

const stillTagged = (tag: string | undefined) => ({
  ExpressionAttributeNames: { "#tag": "tag" },
  ...(tag === undefined
    ? { ConditionExpression: "attribute_not_exists(#tag)" }
    : { ConditionExpression: "#tag = :tag", ExpressionAttributeValues: { ":tag": tag } }),
});

/** Replaces a record only if it still has the `tag` that was read. Every writer gives it a new one. */
export function putIfTagged(db: Database, item: Item & { tag: string }, tag: string | undefined): Write {
  return { Put: { TableName: db.tables.state, Item: item, ...stillTagged(tag) } };
}
