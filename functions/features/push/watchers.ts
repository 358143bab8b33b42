import { DeleteCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { collect, type Database, partition, storeFailure } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";

/** A connection that is to hear of a topic's changes. */
export interface Watcher {
  pk: string;
  sk: string;
  connectionId: string;
  /** As the client named it. */
  path: string;
  /** In seconds, as the table's time to live wants it. That deletes days late, so readers check it too. */
  expires: number;
}

const topicKey = (topic: string): string => `watchers#${topic}`;
const playerKey = (playerId: string): string => hashedKey(playerId).slice(0, 16);

/** False when the write's condition failed. */
const unlessTaken = (write: Promise<unknown>): Promise<boolean> =>
  write.then(
    () => true,
    (error: Error) => (error.name === "ConditionalCheckFailedException" ? false : storeFailure(error)),
  );

/** The sort key of one of a player's numbered places on a topic. */
export const placeKey = (playerId: string, place: number): string => `${playerKey(playerId)}#${place}`;

/** False if another connection has that place. */
export function putWatcher(db: Database, topic: string, watcher: Omit<Watcher, "pk">): Promise<boolean> {
  const command = new PutCommand({
    TableName: db.tables.state,
    Item: { pk: topicKey(topic), ...watcher },
    ConditionExpression: "attribute_not_exists(pk) OR connectionId = :id",
    ExpressionAttributeValues: { ":id": watcher.connectionId },
  });
  return unlessTaken(db.client.send(command));
}

/** Leaves the place alone if it has been renewed, or has gone to another connection, since it was read. */
export async function deleteWatcher(db: Database, { pk, sk, connectionId, expires }: Watcher): Promise<void> {
  const command = new DeleteCommand({
    TableName: db.tables.state,
    Key: { pk, sk },
    ConditionExpression: "connectionId = :id AND #expires = :expires",
    ExpressionAttributeNames: { "#expires": "expires" },
    ExpressionAttributeValues: { ":id": connectionId, ":expires": expires },
  });
  await unlessTaken(db.client.send(command));
}

/** Everyone's, or one player's. Expired ones are among them. */
export function watchersOf(db: Database, topic: string, playerId?: string): Promise<Watcher[]> {
  const range = playerId === undefined ? {} : { from: `${playerKey(playerId)}#`, to: `${playerKey(playerId)}$` };
  return collect(partition<Watcher>(db, topicKey(topic), range));
}

export const hasExpired = ({ expires }: Watcher, now: number): boolean => 1000 * expires <= now;
