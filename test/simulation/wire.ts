import { unpacked } from "../../functions/store/commit-item.ts";
import { drawFault, FAULTS, isWrite, MAX_LATE_MS, MAX_READ_LAG_MS, metItself } from "./faults.ts";

function readable(name, value) {
  if (name === "TableName") return value.split("-")[0];
  if (name === "RequestItems") return Object.values(value);
  if (value?.type === "Buffer") return Buffer.from(value.data).toString("hex");
  // The engine returns an item's attributes in any order, and an item or a key may be sent back as it was read.
  if (name !== "Item" && name !== "ExclusiveStartKey") return value;
  return value && Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const describe = (input) => JSON.stringify(input, readable);

/** Someone with access to the table has made an account's cached state richer. It is put back before anyone else looks. */
function withEditedState(world, input, output, invocation) {
  const [item] = output.Items ?? [];
  const isHead = input.Limit === 1 && input.ScanIndexForward === false && item?.stream?.startsWith("account#");
  if (!isHead || invocation.sheltered || !world.chance.odds(world.weather.edit)) return output;
  const head = unpacked(item);
  if (!head.state?.includes('"balance":')) return output;
  const state = head.state.replace(/"balance":-?\d+/g, '"balance":9000000');
  world.count("faults: edited state");
  const resealed = world.bug?.edited?.({ ...head, state }, world);
  if (invocation.playerId && invocation.effects && !resealed) invocation.mustRing.add("SealBroken");
  return { ...output, Items: [resealed ?? { ...head, state }] };
}

/** What a read of the events table that need not be consistent gets from a replica that is behind. */
function fromReplica(world, input, output) {
  const { chance, journal, scheduler, weather } = world;
  if (!chance.odds(weather.write)) return output;
  const upTo = scheduler.elapsed - chance.between(0, MAX_READ_LAG_MS);
  const [table, items] = output.Items ? [undefined, output.Items] : Object.entries(output.Responses)[0];
  const Items = items.filter(({ stream, version }) => journal.streams.get(stream)[version - 1].landedAt <= upTo);
  if (Items.length === items.length) return output;
  world.count("faults: lagging read");
  if (table) return { Responses: { [table]: Items } };
  return input.ScanIndexForward === false ? { ...output, Items } : { Items };
}

/** Gives the call to the real engine, and notes what it did there. */
async function reach(world, command, invocation) {
  const { db, journal, bug } = world;
  const send = (input) => db.client.send(new command.constructor(input));
  world.count("database calls");
  try {
    const output = await (bug?.send ? bug.send(command.input, send, invocation, world) : send(command.input));
    if (isWrite(command)) journal.written(command.input, invocation);
    const [read = command.input] = Object.values(command.input.RequestItems ?? {});
    if (read.ConsistentRead === false && !read.IndexName) return { output: fromReplica(world, read, output) };
    if (!command.input.IndexName) return { output: withEditedState(world, command.input, output, invocation) };
    const Items = output.Items.filter((item) => journal.hasReachedIndex(item));
    if (Items.length < output.Items.length) world.count("faults: index lag");
    return { output: { ...output, Items, Count: Items.length } };
  } catch (error) {
    if (!/^(TransactionCanceled|ConditionalCheckFailed)Exception$/.test(error.name))
      world.violation("engine", `${invocation.name}: ${error.name}: ${error.message} for ${describe(command.input)}`);
    return { error };
  }
}

function latency({ chance }) {
  return chance.odds(0.03) ? chance.between(20, 400) : chance.between(1, 8);
}

/** The first send of a transaction is being applied as its resend arrives, and lands just after that is cancelled. */
function meetFirstSend(world, instance, command, land) {
  const { scheduler, chance, bug } = world;
  world.struck(instance.invocation, "resend meets first send");
  world.trace(() => `${instance.invocation.name} meets its first send`);
  const error = metItself(command.input, chance);
  scheduler.after(chance.between(5, 30), land);
  return instance.park((_resolve, reject) => scheduler.after(2, () => reject(bug?.cancelled?.(error) ?? error)));
}

/** The `send` of one instance's SDK client: the way to the engine and back, with all that can go wrong on it. */
export function carry(world, instance, command) {
  const { scheduler, chance } = world;
  const { invocation } = instance;
  const { unlanded } = invocation;
  if (unlanded && isWrite(command) && describe(command.input) === unlanded.text && chance.odds(0.5))
    return meetFirstSend(world, instance, command, unlanded.land);
  const name = invocation.sheltered ? undefined : drawFault(world, command, invocation);
  const { sends = 1, late, error, waitMs = 0, crash } = FAULTS[name] ?? {};
  if (name) world.struck(invocation, name);
  world.trace(() => `${invocation.name} ${name ?? "sends"} ${describe(command.input)}`);

  return instance.park((resolve, reject) => {
    let outcome;
    let delay = late ? waitMs + chance.between(0, MAX_LATE_MS - waitMs) : 0;
    for (let send = 0; send < sends; send++) {
      let landed = false;
      async function land() {
        if (landed) return;
        landed = true;
        if (invocation.unlanded?.land === land) invocation.unlanded = undefined;
        outcome = await reach(world, command, invocation);
        world.fleet.inFlight--;
      }
      if (late && command.input.TransactItems?.length > 1)
        invocation.unlanded = { text: describe(command.input), land };
      delay += latency(world);
      world.fleet.inFlight++;
      scheduler.after(delay, land);
    }
    scheduler.after(late ? waitMs : delay + waitMs + chance.between(0, 3), () => {
      if (crash) instance.crash();
      else if (error) reject(error(command.input, chance));
      else if (outcome.error) reject(outcome.error);
      else resolve(outcome.output);
    });
  });
}
