import { Effect, PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { FunctionName } from "../functions/core/config/aws.ts";
import { TIME_INDEX } from "../functions/store/tables.ts";
import type { CroupierFunction } from "./function.ts";
import { REWRITING_ACTIONS, type Tables } from "./tables.ts";

const READ = ["dynamodb:GetItem", "dynamodb:BatchGetItem", "dynamodb:Query", "dynamodb:DescribeTable"];

type StateAction = "PutItem" | "UpdateItem" | "DeleteItem" | "BatchWriteItem";

interface TableAccess {
  /** What it may do to the events table besides reading streams: read the time index, and add commits. */
  events: ("search" | "append")[];
  /** The writes that it may make to the state table, each with the patterns of the partition keys that it may make them to. */
  state: Partial<Record<StateAction, string[]>>;
}

const putAndDelete = (...keys: string[]): TableAccess["state"] => ({ PutItem: keys, DeleteItem: keys });
const COMMANDS = putAndDelete("*");
const REQUESTS = { ...COMMANDS, UpdateItem: ["rate#*"], BatchWriteItem: ["head#*"] };

/** Only the functions that run players' and staff's commands can write the records that guard money. */
export const TABLE_ACCESS: Record<FunctionName, TableAccess | null> = {
  Play: { events: ["append"], state: REQUESTS },
  Backoffice: { events: ["search", "append"], state: REQUESTS },
  Timekeeper: { events: ["append"], state: COMMANDS },
  Outbox: { events: ["append"], state: COMMANDS },
  Sockets: { events: [], state: { ...putAndDelete("watchers#*"), UpdateItem: ["rate#*"] } },
  Pusher: { events: [], state: { DeleteItem: ["watchers#*"], BatchWriteItem: ["head#*"] } },
  Sequencer: { events: ["search"], state: putAndDelete("log#*") },
  Webhooks: { events: [], state: { PutItem: ["webhook#*"] } },
  Projector: { events: ["search", "append"], state: putAndDelete("books#*", "records#*", "significant#*") },
  Exporter: { events: ["search"], state: putAndDelete("export#*") },
  Monitor: { events: ["append"], state: { PutItem: ["breach#*"] } },
  Archiver: { events: ["append"], state: { PutItem: ["records#*", "log#late"] } },
  Preflight: { events: [], state: {} },
  Rotator: null,
};

export function grantTables(fn: CroupierFunction, { events, state, key }: Tables, access: TableAccess): void {
  fn.addEnvironment("EVENTS_TABLE", events.tableName);
  fn.addEnvironment("STATE_TABLE", state.tableName);
  fn.allow(["kms:Decrypt"], [key.keyArn]);
  fn.allow(READ, [events.tableArn, state.tableArn]);
  fn.allow(["dynamodb:ConditionCheckItem"], [state.tableArn]);
  for (const [action, keys] of Object.entries(access.state))
    fn.allow([`dynamodb:${action}`], [state.tableArn], { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": keys } });
  if (access.events.includes("search")) fn.allow(["dynamodb:Query"], [`${events.tableArn}/index/${TIME_INDEX.name}`]);
  if (access.events.includes("append")) {
    fn.allow(["dynamodb:PutItem", "dynamodb:ConditionCheckItem"], [events.tableArn], {
      "ForAnyValue:StringEquals": { "dynamodb:EnclosingOperation": ["TransactWriteItems"] },
    });
  }
  // A restored table comes without the table's own policy.
  fn.addToRolePolicy(
    new PolicyStatement({ effect: Effect.DENY, actions: REWRITING_ACTIONS, resources: [events.tableArn] }),
  );
}
