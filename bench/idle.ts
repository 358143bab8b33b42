import { rmSync } from "node:fs";
import { systemOf } from "../functions/setup.ts";
import { synthesize } from "../test/infra/synthesize.ts";
import { keyOf } from "../test/log/reading.ts";
import { startCasino } from "../test/platforms/casino.ts";
import { lambdaJobs } from "../test/support/lambda-jobs.ts";
import { playDeucesWild } from "../test/support/rounds.ts";
import { scratchFolder } from "../test/support/serve.ts";
import { usageOf } from "../test/support/usage.ts";
import { createWitness } from "../test/support/witness.ts";
import { report } from "./measure.ts";
import { MONTHLY, PRICE } from "./prices.ts";

type Template = Awaited<ReturnType<typeof synthesize>>;
type Run = ReturnType<typeof lambdaJobs>["runs"][number];

const PLAY_SECONDS = 120;
const MINUTES = 60;
const HOURS_A_MONTH = 730;
/** Play begins here, and the day becomes final 7 minutes and 54 seconds later, for which a run has to wait longest. */
const START = Date.parse("2027-03-10T23:57:06Z");
const SETTLING_SECONDS = 410;
const CLOSING_SECONDS = 120;
/** Assumptions, on top of the simulation's time for each call: a run's own, and a whole core's work on a call. */
const ASSUMED = { runMs: 50, coreMsPerCall: 2, logKbPerRun: 1 };
const ONE_CORE_MB = 1769;

const witness = createWitness();
const WITNESS_URL = "http://127.0.0.1/witness";
const CONFIG = {
  webhooks: { crm: { url: "http://127.0.0.1/hook" } },
  witnesses: [{ url: WITNESS_URL, key: witness.key }],
};

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** On a stack with two casinos, a webhook and a witness: play, the closing of its day, and an hour of rest. */
async function simulate() {
  const outside: typeof fetch = async (url, request) => {
    if (String(url).endsWith("/hook")) return new Response();
    if (!String(url).startsWith(WITNESS_URL)) return fetch(url, request);
    const [status, text] = witness.answer(request?.body);
    return new Response(text, { status });
  };
  const casino = await startCasino({ start: START, config: CONFIG, overrides: { fetch: outside } });
  try {
    witness.trust(await keyOf(casino));
    // The hourly jobs first run just after the closing, when the audit has its day's work.
    const hourly = systemOf({}).jobs.filter(({ periodMinutes }) => periodMinutes >= MINUTES);
    const offsetsMs = Object.fromEntries(hourly.map(({ name }) => [name, 8 * 60_000]));
    const cloud = lambdaJobs(casino, { offsetsMs });
    const player = await casino.launch();
    for (let second = 0; second < PLAY_SECONDS; second++) await playDeucesWild(player).then(() => cloud.pass(1));
    await cloud.pass(SETTLING_SECONDS - PLAY_SECONDS);
    const busy = cloud.runs.splice(0).filter(({ from }) => from < START + 1000 * PLAY_SECONDS);
    cloud.measured.length = 0;
    async function rest(seconds: number, timesAnHour: number) {
      const { readUnits, writeUnits } = await usageOf(casino.db, () => cloud.pass(seconds));
      return { runs: cloud.runs.splice(0), readUnits, writeUnits, timesAnHour };
    }
    const spans = [await rest(CLOSING_SECONDS, 1 / 24), await rest(MINUTES * 60, 1)];
    const failure = casino.logs.find(({ level }) => level === "error");
    if (failure) throw new Error(`An idle stack logged an error: ${failure.message}`, { cause: failure.error });
    return { busy, spans, metrics: new Set(cloud.measured.map(({ metric }) => metric)).size };
  } finally {
    await casino.stop();
  }
}

/** An alarm is billed for each metric that it reads. */
const alarmMetricsIn = (template: Template): number =>
  sum(
    template
      .all("CloudWatch::Alarm")
      .map(({ Metrics = [{}] }) => Metrics.filter((each: object) => !("Expression" in each)).length),
  );

export async function run(): Promise<void> {
  console.log("An idle stack: its template, and an hour of its jobs by a simulated clock");
  const folder = scratchFolder();
  const template = await synthesize(folder, CONFIG).finally(() => rmSync(folder, { recursive: true, force: true }));
  const { busy, spans, metrics } = await simulate();
  const hourly = (count: (span: (typeof spans)[number]) => number): number =>
    sum(spans.map((span) => span.timesAnHour * count(span)));
  const overRuns = (count: (run: Run) => number): number => hourly(({ runs }) => sum(runs.map(count)));

  const functionOf = ({ name }: Run) => template.functions.find((fn) => fn.name === name);
  const memoryOf = (run: Run): number => functionOf(run).MemorySize;
  const secondsOf = (run: Run): number => {
    const workMs = run.calls.length * ASSUMED.coreMsPerCall * Math.max(1, ONE_CORE_MB / memoryOf(run));
    return ((run.to ?? Infinity) - run.from + ASSUMED.runMs + workMs) / 1000;
  };
  const names = [...new Set(spans.flatMap(({ runs }) => runs).map(({ name }) => name))];
  const perMinute = (name: string, count: (run: Run) => number): number =>
    Number((overRuns((run) => (run.name === name ? count(run) : 0)) / MINUTES).toFixed(2));
  const rowOf = (name: string) => ({
    "Runs a minute": perMinute(name, () => 1),
    "Calls a minute": perMinute(name, ({ calls }) => calls.length),
    "Seconds a minute": perMinute(name, secondsOf),
  });
  console.table(Object.fromEntries(names.map((name) => [name, rowOf(name)])));

  const monthly = (anHour: number, aMillion: number): number => (anHour * HOURS_A_MONTH * aMillion) / 1e6;
  const invocations = overRuns(() => 1);
  const gbSeconds = overRuns((run) => (secondsOf(run) * memoryOf(run)) / 1024);
  const traces = overRuns((run) => (functionOf(run).TracingConfig ? 1 : 0));
  const fileReads = overRuns(({ calls }) => calls.filter((service) => service === "s3").length);
  const [readUnits, writeUnits] = [hourly((span) => span.readUnits), hourly((span) => span.writeUnits)];
  const [keys, secrets] = [template.all("KMS::Key").length, template.all("SecretsManager::Secret").length];
  // DynamoDB keeps a table's key for five minutes for each caller, and there are two tables.
  const keyRequests =
    2 * hourly(({ runs }) => new Set(runs.map(({ name, from }) => `${name} ${Math.floor(from / 300_000)}`)).size);
  const dollars = {
    [`Alarms, on ${alarmMetricsIn(template)} metrics`]: alarmMetricsIn(template) * MONTHLY.alarmMetric,
    [`${metrics} custom metrics`]: metrics * MONTHLY.customMetric,
    "The dashboard": template.all("CloudWatch::Dashboard").length * MONTHLY.dashboard,
    [`${secrets} secrets`]: secrets * MONTHLY.secret,
    [`${keys} keys, and their use`]: keys * MONTHLY.key + monthly(keyRequests, PRICE.keyRequests),
    Lambda: monthly(invocations, PRICE.invocations) + monthly(gbSeconds, PRICE.gbSeconds),
    "Traces and logs": monthly(traces, PRICE.traces) + monthly(invocations * ASSUMED.logKbPerRun, PRICE.logKb),
    "DynamoDB and S3":
      monthly(readUnits, PRICE.readUnits) + monthly(writeUnits, PRICE.writeUnits) + monthly(fileReads, PRICE.fileReads),
  };
  console.table(
    Object.fromEntries(Object.entries(dollars).map(([item, each]) => [item, { "$ a month": Number(each.toFixed(2)) }])),
  );
  const total = sum(Object.values(dollars));
  const runningAt = (at: number): number => busy.filter(({ from, to = Infinity }) => from <= at && at < to).length;
  console.log(
    `  During play, with every schedule firing at once, at most ${Math.max(...busy.map(({ from }) => runningAt(from)))} jobs run`,
  );
  const heldMs = sum(busy.map(({ from, to = Infinity }) => to - from));
  report("Lambda slots that the jobs hold during play, on average", heldMs / 1000 / PLAY_SECONDS, { atMost: 3 });
  report("function-seconds a minute", overRuns(secondsOf) / MINUTES, { atMost: 3 });
  report("$ a month", total, { atMost: 20 });
  report("$ a month from the third year, when the keys have rotated twice", total + 2 * keys * MONTHLY.key, {
    atMost: 20,
  });
}
