import { appendFileSync, closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Command, InvalidArgumentError } from "commander";
import { simulate } from "./simulate.ts";
import { openStage } from "./stage.ts";

const MAX_HEAP_RATIO = 1.1;
/** Fewer batches than this say more about the compiler's warm-up than about memory. */
const BATCHES_TO_JUDGE_MEMORY = 8;
const MAX_VIOLATIONS_SHOWN = 5;

function wholeNumber(text) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999999.");
  return Number(text);
}

const options = new Command("npm run soak --")
  .description(
    "Runs the fault simulation over many seeds, and checks that memory stays flat. SIGTERM ends it after the running batch.",
  )
  .option("--commands <count>", "commands in all", wholeNumber, 100_000)
  .option("--per-seed <count>", "commands for each seed", wholeNumber, 1000)
  .option("--seed <number>", "the first seed", wholeNumber, 1)
  .option("--at-once <count>", "seeds in a batch", wholeNumber, 10)
  .option("--minutes <count>", "start no further batch after this long", wholeNumber, 120)
  .option("--trace <file>", "write every database call and every answer to this file")
  .option("--record <file>", "add each finished seed to this file, skip those that it has, and sum up all of it")
  .option("--json", "print the summary as JSON")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts();

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

async function liveHeapMb() {
  // Buffers are freed only after the collection that finds them dead.
  collectGarbage();
  await setTimeout(200);
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The last quarter of the batches against the second. The first quarter is the warm-up. */
function memoryOf(heaps) {
  if (heaps.length < BATCHES_TO_JUDGE_MEMORY) return null;
  const quarter = Math.floor(heaps.length / 4);
  const [earlyMb, lateMb] = [median(heaps.slice(quarter, 2 * quarter)), median(heaps.slice(-quarter))];
  return { earlyMb, lateMb, ratio: lateMb / earlyMb, flat: lateMb / earlyMb <= MAX_HEAP_RATIO };
}

function recorded() {
  const lines = options.record ? readFileSync(options.record, { encoding: "utf8", flag: "a+" }).split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

function add(totals, { seed, commands, counts, violations, repeat }) {
  totals.seeds++;
  totals.commands += commands;
  for (const [name, count] of Object.entries(counts)) totals.counts[name] = (totals.counts[name] ?? 0) + count;
  if (violations.length > 0) totals.failures.push({ seed, violations, repeat });
  return totals;
}

const noTotals = () => ({ seeds: 0, commands: 0, counts: {}, failures: [] });

function tell({ seed, commands, violations, digest, repeat }) {
  const verdict = violations.length === 0 ? "ok" : "FAILED";
  console.error(`seed ${seed} ${verdict}: ${commands} commands, answers ${digest.slice(0, 12)}`);
  if (violations.length === 0) return;
  for (const { invariant, detail, elapsedMs } of violations.slice(0, MAX_VIOLATIONS_SHOWN))
    console.error(`  ${invariant}, found at ${elapsedMs} ms: ${detail.slice(0, 2000)}`);
  console.error(`  To repeat it: ${repeat}`);
}

/** Seeds run in batches, which keeps both this process and the engine busy. The heap is weighed between batches. */
async function soak(stage, onTrace) {
  const commands = Math.min(options.perSeed, options.commands);
  const done = new Set(recorded().map(({ seed }) => seed));
  const all = Array.from({ length: Math.ceil(options.commands / commands) }, (_, index) => options.seed + index);
  const seeds = all.filter((seed) => !done.has(seed));
  const own = noTotals();
  async function run(seed) {
    const repeat = `npm run soak -- --seed ${seed} --commands ${commands} --per-seed ${commands} --trace trace.log`;
    const result = { seed, repeat, ...(await simulate(stage, { seed, commands, onTrace })) };
    if (options.record) appendFileSync(options.record, `${JSON.stringify(result)}\n`);
    add(own, result);
    tell(result);
  }
  const heaps = [];
  let stopping = false;
  process.once("SIGTERM", () => {
    stopping = true;
  });
  while (seeds.length > 0 && process.uptime() < 60 * options.minutes && !stopping) {
    await Promise.all(seeds.splice(0, onTrace ? 1 : options.atOnce).map(run));
    heaps.push(await liveHeapMb());
    const { user, system } = process.cpuUsage();
    const time = `${Math.round(process.uptime())} s (${Math.round((user + system) / 1e6)} s of Node's CPU)`;
    console.error(`${own.commands} commands in ${time}, ${heaps.at(-1).toFixed(1)} MB live`);
  }
  const totals = options.record ? recorded().reduce(add, noTotals()) : own;
  return { ...totals, seconds: Math.round(process.uptime()), memory: memoryOf(heaps) };
}

function print({ seeds, commands, seconds, counts, failures, memory }) {
  for (const name of Object.keys(counts).sort()) console.log(`${String(counts[name]).padStart(9)}  ${name}`);
  const verdict = failures.length === 0 ? "no invariant broken" : `FAILED on seeds ${failures.map(({ seed }) => seed)}`;
  console.log(`\n${commands} commands over ${seeds} seeds: ${verdict}. This process ran for ${seconds} s.`);
  if (!memory) return console.log(`Memory is judged from ${BATCHES_TO_JUDGE_MEMORY} batches on.`);
  const { earlyMb, lateMb, ratio, flat } = memory;
  const figures = `${lateMb.toFixed(1)} MB late against ${earlyMb.toFixed(1)} MB early, a ratio of ${ratio.toFixed(3)}`;
  console.log(`Memory ${flat ? "is flat" : "GROWS"}: ${figures} (at most ${MAX_HEAP_RATIO})`);
}

const trace = options.trace && openSync(options.trace, "w");
const stage = await openStage();
const summary = await soak(stage, trace && ((line) => writeSync(trace, `${line}\n`))).finally(stage.close);
if (trace) closeSync(trace);
if (options.json) console.log(JSON.stringify(summary));
else print(summary);
process.exitCode = summary.failures.length > 0 || summary.memory?.flat === false ? 1 : 0;
