import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { PAUSE_MS, throughTheMinute } from "../core/minute.ts";
import { readLogHead, sequencer, watchLag } from "../features/log/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const metrics = new Metrics();
const sequence = sequencer(runtime);
let size: number | undefined;

async function pass(budgetMs: number): Promise<number> {
  const [before, whole] = [size, await sequence({ budgetMs })];
  size = (await readLogHead(runtime.db))?.size;
  return whole && size === before ? PAUSE_MS.idle : PAUSE_MS.busy;
}

export async function handler(_event: unknown, context: Context): Promise<void> {
  try {
    await throughTheMinute(runtime, context, pass);
  } finally {
    metrics.addMetric("LogLag", "Milliseconds", await watchLag(runtime));
    metrics.publishStoredMetrics();
  }
}
