import { GetCommand, QueryCommand, TransactWriteCommand } from "@aws-sdk/lib-dynamodb";
import type { Database } from "../functions/store/database.ts";
import { timeMs } from "./measure.ts";

type Input = Record<string, unknown>;

const PARTITION_KEYS: ReadonlySet<string> = new Set(["stream", ":stream", "pk", ":pk"]);

/** The same request about a shadow of each item, which has the same size and the same history. */
function shadow(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(shadow);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, PARTITION_KEYS.has(name) ? `~${inner}` : shadow(inner)]),
  );
}

/** Listens to what the handler sends. The function returned sends it again with no logic, and gives the time taken. */
export function floorOf({ client }: Database): () => Promise<number> {
  const send = client.send.bind(client) as (command: object) => Promise<unknown>;
  let heard: Input[] = [];
  client.send = ((command: { input: Input }) => {
    heard.push(command.input);
    return send(command);
  }) as typeof client.send;

  return async () => {
    const inputs = shadow(heard) as never[];
    heard = [];
    const reads = inputs.filter((input) => !("TransactItems" in input));
    const writes = inputs.filter((input) => "TransactItems" in input);
    return timeMs(async () => {
      await Promise.all(reads.map((input) => send("Key" in input ? new GetCommand(input) : new QueryCommand(input))));
      for (const input of writes) await send(new TransactWriteCommand(input));
    });
  };
}
