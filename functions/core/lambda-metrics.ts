import { Metrics } from "@aws-lambda-powertools/metrics";
import type { MiddlewareObj } from "@middy/core";
import type { Measure } from "./job.ts";

const metrics = new Metrics();

export const measure: Measure = (metric, value, unit = "Count") => void metrics.addMetric(metric, unit, value);

// Powertools' own middleware warns after each run that measured nothing.
function publish(): void {
  if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
}

/** Publishes what was measured, however the invocation ends. */
export const publishMetrics = { after: publish, onError: publish } satisfies MiddlewareObj;
