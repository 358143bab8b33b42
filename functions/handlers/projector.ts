import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { PAUSE_MS, throughTheMinute } from "../core/minute.ts";
import { settledBefore } from "../features/log/index.ts";
import { checkClosing, checkTimeZone, progressOf, project } from "../features/reports/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const metrics = new Metrics();
const CLOSING_BUDGET_MS = 15_000;

export async function handler(_event: unknown, context: Context): Promise<void> {
  await throughTheMinute(runtime, context, async (budgetMs) =>
    (await project(runtime, budgetMs)) > 0 ? PAUSE_MS.busy : PAUSE_MS.idle,
  );
  const { completeBefore } = await progressOf(runtime);
  if (completeBefore > 0) {
    metrics.addMetric("ProjectorLag", "Milliseconds", Math.max(0, settledBefore(runtime) - completeBefore));
    metrics.publishStoredMetrics();
  }
  await checkClosing(runtime, CLOSING_BUDGET_MS);
  // Last, so that the books go on in their own zone while this fails the function and raises its alarm.
  await checkTimeZone(runtime);
}
