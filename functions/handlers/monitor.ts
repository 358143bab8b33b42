import { Metrics } from "@aws-lambda-powertools/metrics";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { watchReturns } from "../features/reports/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const metrics = new Metrics();

export async function handler(): Promise<{ breaches: number }> {
  const breaches = (await watchReturns(runtime)).length;
  metrics.addMetric("RtpBreach", "Count", breaches);
  metrics.publishStoredMetrics();
  return { breaches };
}
