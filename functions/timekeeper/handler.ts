import { Metrics } from "@aws-lambda-powertools/metrics";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { type Sweep, sweep } from "./sweep.ts";

const runtime = lambdaRuntime();
const metrics = new Metrics();

export async function handler(): Promise<Sweep> {
  const report = await sweep(runtime);
  metrics.addMetric("OverdueRounds", "Count", report.failed.length);
  metrics.addMetric("OldestDeadline", "Milliseconds", report.oldestMs);
  metrics.publishStoredMetrics();
  return report;
}
