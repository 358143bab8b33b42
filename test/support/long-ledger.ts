import { BatchWriteCommand } from "@aws-sdk/lib-dynamodb";
import { account } from "../../domain/account/account.ts";
import { askAccount } from "../../functions/commands/accounts.ts";
import { Work } from "../../functions/commands/work.ts";

/** Adds deposits of one cent, a commit each, made by the real decider and written in bulk. */
export async function fillLedger(runtime, { playerId, currency }, count) {
  const { client, tables } = runtime.db;
  const start = () => new Work(runtime, { kind: "staff", id: "loader" }, 1);
  let { head } = await start().load(account, playerId);
  const puts = [];
  for (let index = 0; index < count; index++) {
    const work = start();
    const stream = Object.assign(work.start(account, playerId), { head, state: head.state });
    askAccount(work, stream, currency, { type: "deposit", amount: 1, reference: `bulk-${index}` });
    puts.push({ PutRequest: { Item: work.seal(`bulk-${index}`).writes[0].Put.Item } });
    head = stream.head;
  }
  while (puts.length > 0)
    await client.send(new BatchWriteCommand({ RequestItems: { [tables.events]: puts.splice(0, 25) } }));
}
