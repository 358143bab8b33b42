// The log's witnesses: the way to them and back with all that can go wrong on it, and what the public is shown of them.

import { readLogHead } from "../../functions/features/log/head.ts";
import { currentKey } from "../../functions/features/log/signer.ts";
import { witnessing } from "../../functions/features/log/witnesses/job.ts";
import { shownCheckpoint } from "../../functions/features/log/witnesses/record.ts";
import { createWitness } from "../support/witness.ts";
import { CALM } from "./faults.ts";
import { wasSigned } from "./log.ts";
import { fieldsOf } from "./log-oracle.ts";
import { onSchedule, runJob } from "./machinery.ts";

const TIMEOUT_MS = 5000;
const LONGEST_REST_MS = 60_000;
/** One signs the shared checkpoint, and then the head. */
const TURNS_TO_CATCH_UP = 3;

/** `hears` is whether the witness gets the call, and `reply` is what the caller sees in place of its answer. */
const FAULTS = {
  "request lost": { hears: false, silent: true },
  "answer lost": { silent: true },
  "signs late": { silent: true, delayMs: [TIMEOUT_MS, 40_000] },
  slow: { delayMs: [500, TIMEOUT_MS - 100] },
  "connection refused": { hears: false, broken: true },
  "500 after": { reply: () => [500, "Internal Server Error"] },
  "crash after": { crash: true },
  nonsense: { reply: ({ chance }) => [chance.pick([200, 409]), chance.pick(["", "OK\n", "— a b\n", "-1\n"])] },
  "signs another text": { hears: false, reply: (_world, witness) => [200, witness.cosign("another\n1\ntext\n")] },
  "stale size": { hears: false, reply: () => [409, "0\n"] },
};

/** Only a `fetch` that stands in for the network is ever given these addresses. */
export const drawWitnesses = (scheduler) =>
  ["north", "south"].map((name) => ({
    ...createWitness(`${name}.example`, () => scheduler.now()),
    url: `http://127.0.0.1:9/${name}`,
    downUntil: 0,
    /** Each line that it has given, by the text that it signed. */
    cosigned: new Map(),
  }));

function hear(world, witness, invocation, body) {
  const [status, line] = witness.answer(body);
  const text = `${body.split("\n\n")[1]}\n`;
  if (status === 200) witness.cosigned.set(text, [...(witness.cosigned.get(text) ?? []), line]);
  else if (status !== 409) world.violation("witnesses", `${witness.name} refused ${invocation.name}: ${line}${body}`);
  world.count(`witnesses: answered ${status}`);
  return [status, line];
}

function drawFault({ chance, scheduler, weather, forcedWeather }, witness) {
  if (chance.odds(weather.witness / 10)) witness.downUntil = scheduler.elapsed + chance.between(3000, 20_000);
  if (scheduler.elapsed < witness.downUntil && weather.witness > 0) return "connection refused";
  return chance.odds(weather.witness) ? chance.pick(forcedWeather?.witnessFaults ?? Object.keys(FAULTS)) : undefined;
}

/** The `fetch` of one instance. */
export function callWitness(world, instance, witness, { body }) {
  const { scheduler, chance, bug } = world;
  const { invocation } = instance;
  if (invocation.witness !== witness) world.violation("isolation", `${invocation.name} waits for ${witness.name}`);
  const name = drawFault(world, witness);
  const { hears = true, delayMs = [2, 80], silent, broken, crash, reply } = FAULTS[name] ?? {};
  if (name) world.struck(invocation, `witness ${name}`);
  world.trace(() => `${invocation.name} calls ${witness.name} (${name ?? "well"}) ${JSON.stringify(body)}`);

  let answer;
  const travelMs = chance.between(...delayMs);
  const arrive = () => (answer = hear(world, witness, invocation, bug?.toWitness?.(body) ?? body));
  if (hears) scheduler.after(travelMs, arrive);
  return instance.park((resolve, reject) =>
    scheduler.after(silent ? TIMEOUT_MS : travelMs + chance.between(1, 40), () => {
      if (crash) return instance.crash();
      if (silent) return reject(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
      if (broken) return reject(new TypeError("fetch failed"));
      const [status, text] = reply?.(world, witness) ?? answer;
      resolve(new Response(text, { status }));
    }),
  );
}

/** The operator gives a witness the log's key as soon as there is one. */
function askOnce(world, witness) {
  async function turn(runtime) {
    witness.logKey ??= await readLogHead(runtime.db).then((head) => head && currentKey(head));
    if (!witness.logKey) return;
    if (witness.logs.size === 0) witness.trust(witness.logKey);
    await witnessing.run(runtime, { lane: witness.key });
  }
  return runJob(world, `witness ${witness.name}`, turn, { witness });
}

/** Returns how many have cosigned it, and how far it is behind the log. */
async function checkShown(world, seen) {
  async function read(runtime) {
    const head = await readLogHead(runtime.db);
    return head && { head, note: await shownCheckpoint(runtime, head) };
  }
  const { head, note } = (await runJob(world, "checkpoint", read)) ?? {};
  if (!note) return undefined;
  const wrong = (what) => world.violation("witnesses", `the public's checkpoint ${what}: ${note}`);
  const [text, signatures] = note.split(/(?<=\n)\n/);
  const [own, ...lines] = signatures.split(/(?<=\n)/);
  const signers = new Set(lines.map((line) => world.witnesses.find((each) => each.cosigned.get(text)?.includes(line))));
  if (!wasSigned(world, `${text}\n${own}`)) wrong("was never archived");
  if (signers.has(undefined) || signers.size < lines.length) wrong("has a line that is no witness's one cosignature");
  const { size } = fieldsOf(note);
  // A clock that is ahead takes the witnesses for overdue, and shows the head for that moment.
  if (size < seen.size && !world.hasHad("clock ahead")) wrong(`has shrunk from ${seen.size}`);
  seen.size = size;
  world.count(`witnesses: shown with ${lines.length} of ${world.witnesses.length}`);
  return { cosignatures: lines.length, behind: head.size - size };
}

/** Each has two turns at once, as when its function is woken while it runs. */
export function keepWitnessed(world) {
  const seen = { size: 0 };
  const turns = world.witnesses.flatMap((witness) =>
    [2000, 10_000].map((everyMs) => onSchedule(world, everyMs, () => askOnce(world, witness))),
  );
  return Promise.all([...turns, onSchedule(world, 3000, () => checkShown(world, seen))]);
}

/** Call it once the log has caught up. They first have some bad minutes. */
export async function checkWitnessesCatchUp(world) {
  const seen = { size: 0 };
  let shown;
  for (const rate of [0.8, 0]) {
    world.weather = { ...CALM, witness: rate };
    for (let turn = 0; turn < TURNS_TO_CATCH_UP; turn++) {
      await Promise.all(world.witnesses.map((witness) => askOnce(world, witness)));
      shown = await checkShown(world, seen);
      await world.scheduler.sleep(LONGEST_REST_MS);
    }
  }
  const { cosignatures, behind } = shown;
  if (cosignatures < world.witnesses.length || behind > 0)
    world.violation("witnesses", `in the end the checkpoint has ${cosignatures} cosignatures, and is ${behind} behind`);
}
