import { DeleteCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { toCommit } from "../../functions/store/commit-item.ts";
import { collect, scan } from "../../functions/store/database.ts";

export const everyCommit = async ({ db }) => (await collect(scan(db, "events"))).map(toCommit);

/** Copies both tables, and returns what puts them back as they were. */
export async function backUp({ db }) {
  const copies = { events: await collect(scan(db, "events")), state: await collect(scan(db, "state")) };
  return async () => {
    for (const [table, items] of Object.entries(copies)) {
      const TableName = db.tables[table];
      for (const { pk, sk, stream, version } of await collect(scan(db, table)))
        await db.client.send(new DeleteCommand({ TableName, Key: pk ? { pk, sk } : { stream, version } }));
      for (const Item of items) await db.client.send(new PutCommand({ TableName, Item }));
    }
  };
}

const kindOf = ({ Put, Delete }) => {
  const { stream, pk } = Put?.Item ?? Delete.Key;
  return (stream ?? pk).split("#")[0];
};

const GONE = Object.assign(new Error("After the restore point"), { name: "ValidationException" });

/**
 * Does what a point-in-time restore can to one request: of its `nth` transaction only the items that `keep` chooses are
 * written, and nothing after. Returns what that transaction would have written, conditions aside.
 */
export async function cutDuring({ db }, request, { nth = 1, keep = (_index, _kind) => true } = {}) {
  const { client } = db;
  const { send } = client;
  let [seen, items] = [0, []];
  client.send = async (command, ...rest) => {
    if (!command.input.TransactItems || ++seen < nth) return send.call(client, command, ...rest);
    if (seen === nth) {
      items = command.input.TransactItems.filter(({ ConditionCheck }) => !ConditionCheck);
      command.input.TransactItems = items.filter((item, index) => keep(index, kindOf(item)));
      if (command.input.TransactItems.length > 0) await send.call(client, command, ...rest);
    }
    throw GONE;
  };
  try {
    await request().catch(() => {});
  } finally {
    client.send = send;
  }
  return items.map(kindOf);
}

/** The ways to cut a transaction at each item: without that item and, where EVERY_CUT is set, with that item alone. */
export const cutsOf = (items) =>
  items.flatMap((name, at) => [
    { name: `without item ${at} (${name})`, keep: (index) => index !== at },
    ...(process.env.EVERY_CUT ? [{ name: `with only item ${at} (${name})`, keep: (index) => index === at }] : []),
  ]);
