import { Metrics } from "@aws-lambda-powertools/metrics";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { watchReturns } from "./watch.ts";

const runtime = lambdaRuntime();
const metrics = new Metrics();

export async function handler(): Promise<{ breaches: number }> {
  const breaches = (await watchReturns(runtime)).length;
  metrics.addMetric("RtpBreach", "Count", breaches);
  metrics.publishStoredMetrics();
  return { breaches };
}
