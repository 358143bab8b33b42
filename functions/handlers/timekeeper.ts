import { Metrics } from "@aws-lambda-powertools/metrics";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { recordSettings, watchSystem } from "../features/deployment/index.ts";
import { type Sweep, sweep } from "../features/play/index.ts";
import { markIfUnmarked } from "../store/home.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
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
