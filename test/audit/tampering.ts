import { DeleteCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { digestOf, hashOf } from "../../domain/commit.ts";
import { toCommit } from "../../functions/store/commit-item.ts";
import { getItem } from "../../functions/store/database.ts";
import { unpack } from "../../functions/store/packing.ts";

const tableOf = (db, item) => ("pk" in item ? db.tables.state : db.tables.events);
const keyOf = ({ stream, version, pk, sk }) => (pk ? { pk, sk } : { stream, version });

export const put = (db, item) => db.client.send(new PutCommand({ TableName: tableOf(db, item), Item: item }));
export const remove = (db, item) =>
  db.client.send(new DeleteCommand({ TableName: tableOf(db, item), Key: keyOf(item) }));
export const itemAt = (db, stream, version) => getItem(db, "events", { stream, version });
export const streamOf = (round) => `${round.game === "deuces-wild" ? "hand" : "holdem"}#${round.id}`;

/** A stored commit with one of its JSON attributes changed in place by `change`. */
export function edited(item, attribute, change) {
  const value = JSON.parse(unpack(item[attribute]));
  change(value);
  return { ...item, [attribute]: JSON.stringify(value) };
}

export function rehashedItem(item) {
  const commit = toCommit(item);
  return { ...item, hash: Buffer.from(hashOf(commit, digestOf(commit.private)), "hex") };
}

/** Makes every hash of an evidence file fit again, as a forger would. */
export function rehashFile(file) {
  const renamed = new Map();
  for (const commit of [...file.commits, ...file.ledger]) {
    commit.prev = renamed.get(commit.prev) ?? commit.prev;
    const hash = hashOf(commit, commit.privateDigest ?? digestOf(commit.private));
    renamed.set(commit.hash, hash);
    commit.hash = hash;
  }
  file.round.hash = file.commits.at(-1).hash;
  return file;
}
