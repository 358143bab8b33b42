import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { type ExportRun, runExports, s3ExportStorage } from "../features/exports/index.ts";

const runtime = { ...lambdaRuntime(BUILT_IN_GAMES), exportStorage: s3ExportStorage() };
const metrics = new Metrics();

/** Left for saving, which may include putting a file together. */
const RESERVE_MS = 30_000;

export async function handler(_event: unknown, context: Context): Promise<ExportRun> {
  const reserveMs = Math.min(RESERVE_MS, context.getRemainingTimeInMillis() / 2);
  const run = await runExports(runtime, () => context.getRemainingTimeInMillis() < reserveMs);
  metrics.addMetric("ExportsFailed", "Count", run.failed.length);
  metrics.publishStoredMetrics();
  return run;
}
