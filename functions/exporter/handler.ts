import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import { lambdaDesk } from "../books/lambda-desk.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { type Shift, workOffExports } from "./work-off.ts";

const runtime = { ...lambdaRuntime(), exportDesk: lambdaDesk() };
const metrics = new Metrics();

/** Left for saving, which may include putting a file together. */
const RESERVE_MS = 30_000;

export async function handler(_event: unknown, context: Context): Promise<Shift> {
  const reserveMs = Math.min(RESERVE_MS, context.getRemainingTimeInMillis() / 2);
  const shift = await workOffExports(runtime, () => context.getRemainingTimeInMillis() < reserveMs);
  metrics.addMetric("ExportsFailed", "Count", shift.failed.length);
  metrics.publishStoredMetrics();
  return shift;
}
