import { tableArn } from "./synthesize.ts";

const list = (value) => (value === undefined ? [] : [value].flat());

function like(pattern, text) {
  const parts = pattern.split("*").map((part) => part.replace(/[.+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "s").test(text);
}

/** Only the operators that the stack uses. Any other throws, so that a new one cannot pass unread. */
const OPERATORS = {
  "ForAnyValue:StringEquals": (wanted, given) => given.some((value) => wanted.includes(value)),
  "ForAllValues:StringLike": (wanted, given) => given.every((value) => wanted.some((pattern) => like(pattern, value))),
};

function applies({ Action, Resource, Condition = {} }, { action, resource, context = {} }) {
  return (
    list(Action).some((pattern) => like(pattern, action)) &&
    list(Resource).some((pattern) => like(pattern, resource)) &&
    Object.entries(Condition).every(([operator, keys]) =>
      Object.entries(keys).every(([key, wanted]) => OPERATORS[operator](list(wanted), list(context[key]))),
    )
  );
}

export function statementsOf(template, fn) {
  const role = template.all("IAM::Role").find(({ id }) => `${id}.Arn` === fn.Role);
  if (role.ManagedPolicyArns || role.Policies) throw new Error(`${role.id} has policies that are not read here`);
  const policies = template.all("IAM::Policy").filter(({ Roles }) => Roles.includes(role.id));
  return policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
}

/** IAM's rule for a role's own policies: some statement allows it, and none denies it. */
export function may(template, fn, request) {
  const effects = statementsOf(template, fn)
    .filter((statement) => applies(statement, request))
    .map(({ Effect }) => Effect);
  return effects.includes("Allow") && !effects.includes("Deny");
}

const WITHIN_TRANSACTION = {
  Put: "PutItem",
  Update: "UpdateItem",
  Delete: "DeleteItem",
  ConditionCheck: "ConditionCheckItem",
  Get: "GetItem",
};

function onItem(action, { TableName, IndexName, Item, Key }, enclosing = undefined) {
  const { pk, stream } = Item ?? Key ?? {};
  return {
    action: `dynamodb:${action}`,
    resource: tableArn(IndexName ? `${TableName}/index/${IndexName}` : TableName),
    context: { "dynamodb:LeadingKeys": (pk ?? stream)?.S, "dynamodb:EnclosingOperation": enclosing },
  };
}

/** What IAM is asked about a DynamoDB call: a transaction needs the permission of each action in it. */
export function dynamoRequests(operation, input) {
  if (input.TransactItems) {
    return input.TransactItems.flatMap(Object.entries).map(([kind, item]) =>
      onItem(WITHIN_TRANSACTION[kind], item, operation),
    );
  }
  if (!input.RequestItems) return [onItem(operation, input)];
  return Object.entries(input.RequestItems).flatMap(([TableName, batch]) => {
    const items = batch.Keys?.map((Key) => ({ Key })) ?? batch.flatMap(Object.values);
    return items.map((item) => onItem(operation, { TableName, ...item }));
  });
}
