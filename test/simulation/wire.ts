import { drawFault, FAULTS, isWrite, MAX_LATE_MS } from "./faults.ts";

function readable(name, value) {
  if (name === "TableName") return value.split("-")[0];
  return value?.type === "Buffer" ? Buffer.from(value.data).toString("hex") : value;
}

const describe = (input) => JSON.stringify(input, readable);

/** Gives the call to the real engine, and notes what it did there. */
async function reach(world, command, invocation) {
  const { db, journal, bug } = world;
  const send = (input) => db.client.send(new command.constructor(input));
  world.count("database calls");
  try {
    const output = await (bug?.send ? bug.send(command.input, send, invocation) : send(command.input));
    if (isWrite(command)) journal.written(command.input, invocation);
    if (!command.input.IndexName || !output.Items) return { output };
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

/** The `send` of one instance's SDK client: the way to the engine and back, with all that can go wrong on it. */
export function carry(world, instance, command) {
  const { scheduler, chance } = world;
  const { invocation } = instance;
  if (chance.odds(world.weather.outage)) invocation.outage = chance.between(2, 16);
  const name = invocation.sheltered ? undefined : drawFault(world, command, invocation.outage-- > 0);
  const { sends = 1, late, error, waitMs = 0, crash } = FAULTS[name] ?? {};
  if (name) world.count(`faults: ${name}`);
  world.trace(() => `${invocation.name} ${name ?? "sends"} ${describe(command.input)}`);

  return instance.park((resolve, reject) => {
    let outcome;
    let delay = late ? waitMs + chance.between(0, MAX_LATE_MS - waitMs) : 0;
    for (let send = 0; send < sends; send++) {
      delay += latency(world);
      world.fleet.inFlight++;
      scheduler.after(delay, async () => {
        outcome = await reach(world, command, invocation);
        world.fleet.inFlight--;
      });
    }
    scheduler.after(late ? waitMs : delay + waitMs + chance.between(0, 3), () => {
      if (crash) instance.crash();
      else if (error) reject(error(command.input, chance));
      else if (outcome.error) reject(outcome.error);
      else resolve(outcome.output);
    });
  });
}
