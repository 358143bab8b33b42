import { Effect, PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Needs } from "../functions/core/needs.ts";
import { TIME_INDEX } from "../functions/store/tables.ts";
import type { CroupierFunction } from "./function.ts";
import { REWRITING_ACTIONS, type Tables } from "./tables.ts";

const READ = ["dynamodb:GetItem", "dynamodb:BatchGetItem", "dynamodb:Query", "dynamodb:DescribeTable"];

export function grantWrites(fn: CroupierFunction, { state }: Tables, writes: Needs["state"] = {}): void {
  for (const [action, keys] of Object.entries(writes))
    fn.allow([`dynamodb:${action}`], [state.tableArn], { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": keys } });
}

export function grantTables(fn: CroupierFunction, tables: Tables, needs: Needs): void {
  const { events, state, key } = tables;
  fn.addEnvironment("EVENTS_TABLE", events.tableName);
  fn.addEnvironment("STATE_TABLE", state.tableName);
  fn.allow(["kms:Decrypt"], [key.keyArn]);
  fn.allow(READ, [events.tableArn, state.tableArn]);
  fn.allow(["dynamodb:ConditionCheckItem"], [state.tableArn]);
  grantWrites(fn, tables, needs.state);
  if (needs.scans) fn.allow(["dynamodb:Scan"], [events.tableArn, state.tableArn]);
  if (needs.events?.includes("search")) fn.allow(["dynamodb:Query"], [`${events.tableArn}/index/${TIME_INDEX.name}`]);
  if (needs.events?.includes("append")) {
    fn.allow(["dynamodb:PutItem", "dynamodb:ConditionCheckItem"], [events.tableArn], {
      "ForAnyValue:StringEquals": { "dynamodb:EnclosingOperation": ["TransactWriteItems"] },
    });
  }
  // A restored table comes without the table's own policy.
  fn.addToRolePolicy(
    new PolicyStatement({ effect: Effect.DENY, actions: REWRITING_ACTIONS, resources: [events.tableArn] }),
  );
}
