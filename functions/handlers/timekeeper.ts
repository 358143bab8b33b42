import { Metrics } from "@aws-lambda-powertools/metrics";
import { markIfUnmarked } from "../adapters/dynamodb/home.ts";
import { recordSettings } from "../app/books/settings.ts";
import { type Sweep, sweep } from "../app/commands/timekeeper.ts";
import { lambdaRuntime } from "../app/lambda-runtime.ts";
import { watchSystem } from "../app/records/watch.ts";

const runtime = lambdaRuntime();
const metrics = new Metrics();
let settingsRecorded = false;

export async function handler(): Promise<Sweep> {
  const report = await sweep(runtime);
  metrics.addMetric("OverdueRounds", "Count", report.failed.length);
  metrics.addMetric("OldestDeadline", "Milliseconds", report.oldestMs);
  metrics.publishStoredMetrics();
  // A changed config replaces every running copy of a function, so once for each is enough.
  if (!settingsRecorded) await markIfUnmarked(runtime.db).then(() => recordSettings(runtime));
  settingsRecorded = true;
  await watchSystem(runtime);
  return report;
}
