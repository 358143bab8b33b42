import { BatchWriteCommand } from "@aws-sdk/lib-dynamodb";
import { account } from "../../domain/account/account.ts";
import { askAccount } from "../../functions/core/commands/accounts.ts";
import { UnitOfWork } from "../../functions/core/commands/unit-of-work.ts";

/** Adds deposits of one cent, a commit each, made by the real decider and written in bulk. */
export async function fillLedger(runtime, { playerId, currency }, count) {
  const { client, tables } = runtime.db;
  const start = () => new UnitOfWork(runtime, { kind: "staff", id: "loader" }, 1);
  let { head } = await start().load(account, playerId);
  const puts = [];
  for (let index = 0; index < count; index++) {
    const unit = start();
    unit.start(account, playerId, head);
    askAccount(unit, { playerId, currency }, { type: "deposit", amount: 1, reference: `bulk-${index}` });
    puts.push({ PutRequest: { Item: unit.toTransaction(`bulk-${index}`).writes[0].Put.Item } });
    head = await unit.read(account, playerId);
  }
  while (puts.length > 0)
    await client.send(new BatchWriteCommand({ RequestItems: { [tables.events]: puts.splice(0, 25) } }));
}
