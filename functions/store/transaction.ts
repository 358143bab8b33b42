import {
  DeleteCommand,
  PutCommand,
  TransactWriteCommand,
  type TransactWriteCommandInput,
  UpdateCommand,
} from "@aws-sdk/lib-dynamodb";
import { present } from "../../domain/invariant.ts";
import { macOf, type NewCommit, packed, toItem } from "./commit-item.ts";
import { allOf, type Guard } from "./conditions.ts";
import { type Database, type Item, storeFailure } from "./database.ts";

/** One action of a transaction. Code outside the store passes these along unopened. */
export type Write = NonNullable<TransactWriteCommandInput["TransactItems"]>[number];

const IS_NEW = allOf(["version", "missing"]);

export function putCommit(db: Database, commit: NewCommit): Write {
  const item = toItem(commit);
  const mac = macOf(db, item);
  return { Put: { TableName: db.tables.events, Item: packed(mac ? { ...item, seal: mac } : item), ...IS_NEW } };
}

/** Holds the transaction to a stream that was read and is not written. */
export function stillAt(db: Database, stream: string, version: number): Write {
  return { ConditionCheck: { TableName: db.tables.events, Key: { stream, version: version + 1 }, ...IS_NEW } };
}

export function putRecord(db: Database, item: Item, onlyIf?: Guard): Write {
  return { Put: { TableName: db.tables.state, Item: item, ...onlyIf } };
}

export function deleteRecord(db: Database, key: Item, onlyIf?: Guard): Write {
  return { Delete: { TableName: db.tables.state, Key: key, ...onlyIf } };
}

export const putNewRecord = (db: Database, item: Item): Write => putRecord(db, item, allOf(["pk", "missing"]));

/** Replaces a record only if it still has the `tag` that was read. Every writer gives it a new one. */
export function putIfTagged(db: Database, item: Item & { tag: string }, tag: string | undefined): Write {
  return putRecord(db, item, allOf(tag === undefined ? ["tag", "missing"] : ["tag", "=", tag]));
}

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

const conditionHeld = (sent: Promise<unknown>): Promise<boolean> =>
  sent.then(
    () => true,
    (error: Error) => (error.name === "ConditionalCheckFailedException" ? false : storeFailure(error)),
  );

/** A put or a deletion outside any transaction, which costs half the write units. False when its condition failed. */
export function writeAlone({ client }: Database, { Put, Delete }: Write): Promise<boolean> {
  return conditionHeld(
    Put ? client.send(new PutCommand(Put)) : client.send(new DeleteCommand(present(Delete, "a put or a deletion"))),
  );
}

/** Adds a member to the set in one attribute of a record. Returns the set, or null if that lacks it and has `most` members. */
export async function addToSet(
  db: Database,
  key: Item,
  { attribute, member, most, expires }: { attribute: string; member: string; most: number; expires: number },
): Promise<Set<string> | null> {
  const command = new UpdateCommand({
    TableName: db.tables.state,
    Key: key,
    UpdateExpression: "ADD #set :added SET #expires = :expires",
    ConditionExpression: "attribute_not_exists(#set) OR size(#set) < :most OR contains(#set, :member)",
    ExpressionAttributeNames: { "#set": attribute, "#expires": "expires" },
    ExpressionAttributeValues: { ":added": new Set([member]), ":member": member, ":most": most, ":expires": expires },
    ReturnValues: "ALL_NEW",
  });
  const sent = db.client.send(command);
  return (await conditionHeld(sent)) ? (await sent).Attributes?.[attribute] : null;
}
