import { PutCommand, type PutCommandInput } from "@aws-sdk/lib-dynamodb";
import pMap from "p-map";
import { CALLS_AT_ONCE, getItems, writeAll } from "../../store/batch.ts";
import { type Database, type Item, scan, storeFailure } from "../../store/database.ts";
import { deleteRecord, type Write } from "../../store/transaction.ts";

/** How far a stream has been logged. */
export interface Logged {
  stream: string;
  /** Of the stream's latest entry. */
  index: number;
  /** Of the commit that its next one must follow: that entry's, unless a restore lost it. */
  version: number;
  hash: string | null;
  irregular?: true | undefined;
}

const PREFIX = "log#stream#";
const LARGE_BATCH = 1000;
const PUTS_AT_ONCE = 32;

const keyOf = (stream: string): Item => ({ pk: PREFIX + stream, sk: "-" });

export async function readLogged(db: Database, streams: Iterable<string>): Promise<Map<string, Logged>> {
  const items = await getItems<Logged & { pk: string }>(db, "state", [...new Set(streams)].map(keyOf));
  const logged = items.map(({ pk, ...last }) => ({ ...last, stream: pk.slice(PREFIX.length) }));
  return new Map(logged.map((each) => [each.stream, each]));
}

async function putAlone(db: Database, put: PutCommandInput): Promise<void> {
  await db.client.send(new PutCommand(put)).catch((error: Error) => {
    if (error.name !== "ConditionalCheckFailedException") storeFailure(error);
  });
}

/**
 * Notes each stream's last entry of a batch. A condition fails only for a writer that has been overtaken, and whoever
 * overtook it has written all of these.
 *
 * A put by itself costs half the write units of one in a transaction, but takes a call. So a large batch, which is what
 * a sequencer that is behind makes, goes in transactions.
 */
export async function writeLogged(db: Database, batch: readonly Logged[]): Promise<void> {
  const latest = new Map(batch.map((entry) => [entry.stream, entry]));
  const puts = [...latest.values()].map(({ stream, index, version, hash, irregular }) => ({
    TableName: db.tables.state,
    Item: { ...keyOf(stream), index, version, hash, irregular },
    ConditionExpression: "attribute_not_exists(pk) OR #index <= :index",
    ExpressionAttributeNames: { "#index": "index" },
    ExpressionAttributeValues: { ":index": index },
  }));
  if (db.unmetered || batch.length > LARGE_BATCH) {
    const writes = puts.map((Put) => ({ Put }));
    await writeAll(db, writes, CALLS_AT_ONCE);
  } else await pMap(puts, (put) => putAlone(db, put), { concurrency: PUTS_AT_ONCE });
}

export async function forgetLogged(db: Database): Promise<void> {
  const writes: Write[] = [];
  for await (const key of scan<{ pk: string }>(db, "state", { ProjectionExpression: "pk, sk" })) {
    if (key.pk.startsWith(PREFIX)) writes.push(deleteRecord(db, key));
  }
  await writeAll(db, writes, CALLS_AT_ONCE);
}
