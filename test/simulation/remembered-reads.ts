import { isWrite } from "./faults.ts";
import { clientThat } from "./lean-client.ts";

function partitionOf({ TableName, Key, Item, KeyConditionExpression, ExpressionAttributeValues }) {
  const { pk, stream } = Key ?? Item ?? {};
  return `${TableName} ${pk ?? stream ?? ExpressionAttributeValues[/:\w+/.exec(KeyConditionExpression)[0]]}`;
}

const partitionsWritten = (input) => (input.TransactItems?.flatMap(Object.values) ?? [input]).map(partitionOf);

function copyOf(value) {
  if (Array.isArray(value)) return value.map(copyOf);
  if (value?.constructor !== Object) return value;
  const copy = {};
  for (const name in value) copy[name] = copyOf(value[name]);
  return copy;
}

/**
 * About half of a run's reads ask what was asked before, of a partition that nobody has written to since. They get the
 * engine's earlier answer. `client` must be the tables' only writer, and be sent one call at a time.
 */
export function rememberingReads(client) {
  const partitions = new Map();
  return clientThat(async (command) => {
    const { input } = command;
    if (isWrite(command)) {
      if (input.RequestItems) partitions.clear();
      else for (const name of partitionsWritten(input)) partitions.delete(name);
      return client.send(command);
    }
    if (input.IndexName || !(input.Key || input.KeyConditionExpression)) return client.send(command);
    const [name, question] = [partitionOf(input), JSON.stringify(input)];
    const answers = partitions.get(name) ?? partitions.set(name, new Map()).get(name);
    if (!answers.has(question)) answers.set(question, await client.send(command));
    return copyOf(answers.get(question));
  });
}
