import { TIME_INDEX } from "../../functions/store/tables.ts";

/** An attribute's size by DynamoDB's rules. */
function sizeOf(value) {
  if (typeof value === "string") return Buffer.byteLength(value);
  if (typeof value === "number") return Math.ceil(String(Math.abs(value)).replace(/^[0.]+|0+$|\./g, "").length / 2) + 1;
  if (value instanceof Uint8Array) return value.length;
  if (value === null || typeof value !== "object") return 1;
  const inner = Array.isArray(value) ? value.reduce((sum, each) => sum + sizeOf(each), 0) : itemSize(value);
  return 3 + Object.keys(value).length + inner;
}

export function itemSize(item) {
  return Object.entries(item).reduce(
    (sum, [name, value]) => (value === undefined ? sum : sum + Buffer.byteLength(name) + sizeOf(value)),
    0,
  );
}

const units = (bytes, unit) => Math.max(1, Math.ceil(bytes / unit));
const INDEX_OVERHEAD_BYTES = 100;

function indexUnits(item) {
  if (!item || item[TIME_INDEX.partitionKey.name] === undefined || item.stream === undefined) return 0;
  const names = ["stream", "version", TIME_INDEX.partitionKey.name, TIME_INDEX.sortKey.name, ...TIME_INDEX.includes];
  return units(itemSize(Object.fromEntries(names.map((name) => [name, item[name]]))) + INDEX_OVERHEAD_BYTES, 1024);
}

/** Checks, deletes and updates count as one kilobyte, which holds while the items that they touch are no larger. */
function writeUnitsOf(name, input) {
  const write = (item, times) => times * units(item ? itemSize(item) : 0, 1024) + indexUnits(item);
  if (name === "TransactWriteItems") return input.TransactItems.reduce((sum, { Put }) => sum + write(Put?.Item, 2), 0);
  if (name === "BatchWriteItem")
    return Object.values(input.RequestItems)
      .flat()
      .reduce((sum, { PutRequest }) => sum + write(PutRequest?.Item, 1), 0);
  return ["PutItem", "UpdateItem", "DeleteItem"].includes(name) ? write(input.Item, 1) : 0;
}

/** A batch is billed as if each of its keys were read by itself, whether or not that finds an item. */
function readUnitsOf(input, items) {
  const [batch] = Object.values(input.RequestItems ?? {});
  const sizes = items.map(itemSize);
  const reads = batch ? batch.Keys.map((_, place) => sizes[place] ?? 0) : [sizes.reduce((sum, size) => sum + size, 0)];
  return reads.reduce((sum, bytes) => sum + units(bytes, 4096), 0) * ((batch ?? input).ConsistentRead ? 1 : 0.5);
}

const itemsOf = (output) =>
  output.Items ?? (output.Item ? [output.Item] : Object.values(output.Responses ?? {}).flat());

/**
 * Counts what `work` asks of a database's document client. `roundTrips` is the longest chain of calls in which each
 * was sent after the one before had been answered.
 */
export async function usageOf(db, work) {
  const usage = {
    calls: [],
    roundTrips: 0,
    reads: 0,
    itemsRead: 0,
    readUnits: 0,
    writeUnits: 0,
    bytesWritten: 0,
    result: undefined,
  };
  const send = db.client.send;
  let answeredDepth = 0;
  db.client.send = async (command, ...rest) => {
    const depth = answeredDepth + 1;
    const { input } = command;
    const name = (command.clientCommand ?? command).constructor.name.replace(/Command$/, "");
    usage.calls.push({ name, input, depth });
    usage.roundTrips = Math.max(usage.roundTrips, depth);
    usage.writeUnits += writeUnitsOf(name, input);
    const puts = input.TransactItems?.map(({ Put }) => Put?.Item) ?? [input.Item];
    usage.bytesWritten += puts.reduce((sum, item) => sum + (item ? itemSize(item) : 0), 0);
    try {
      const output = await send.call(db.client, command, ...rest);
      if (["GetItem", "Query", "Scan", "BatchGetItem"].includes(name)) {
        const items = itemsOf(output);
        usage.reads++;
        usage.itemsRead += items.length;
        usage.readUnits += readUnitsOf(input, items);
      }
      return output;
    } finally {
      answeredDepth = Math.max(answeredDepth, depth);
    }
  };
  try {
    usage.result = await work();
  } finally {
    db.client.send = send;
  }
  return usage;
}
