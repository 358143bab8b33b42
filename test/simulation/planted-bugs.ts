// Mistakes that someone could make in the product, made on its behalf at the SDK client. `caughtBy` is the invariant
// that has to notice.

const unconditional = ({ ConditionExpression, ExpressionAttributeNames, ExpressionAttributeValues, ...put }) => put;

function changingWrites(change) {
  return (input, send) => send(input.TransactItems ? { TransactItems: input.TransactItems.flatMap(change) } : input);
}

const omitting = (prefix) => changingWrites((action) => (action.Put?.Item.pk?.startsWith(prefix) ? [] : action));

export const PLANTED_BUGS = {
  "an account's commit is put without its condition": {
    caughtBy: "chain",
    send: changingWrites((action) =>
      action.Put?.Item.stream?.startsWith("account#") ? { Put: unconditional(action.Put) } : action,
    ),
  },
  "a failed condition is believed without the lost-reply check": {
    caughtBy: "exactly once",
    send(input, send, invocation) {
      const isTheCheck = input.Key?.stream && /POST \/(holdem|deuces-wild)/.test(invocation.name);
      return isTheCheck ? {} : send(input);
    },
  },
  "the idempotency receipt is left out of the transaction": { caughtBy: "exactly once", send: omitting("receipt#") },
  "no alarm is set for the timekeeper": { caughtBy: "ending", send: omitting("agenda#") },
  "the projector counts a repeated record again": {
    caughtBy: "reconcile",
    send(input, send, invocation) {
      if (!invocation.name.includes("projector")) return send(input);
      if (input.ExpressionAttributeValues?.[":pk"]?.startsWith("posting")) return { Items: [] };
      return changingWrites((action) => (action.Put ? { Put: unconditional(action.Put) } : action))(input, send);
    },
  },
};
