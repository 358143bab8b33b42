import type { Context } from "aws-lambda";
import type { Runtime } from "./runtime.ts";

/** The schedule starts the next run after a minute. The rest of the function's time is for the batch that is under way. */
const RUN_MS = 55_000;
const RESERVE_MS = 30_000;
export const PAUSE_MS = { busy: 2000, idle: 15_000 };

/**
 * Fills the minute between two scheduled runs. `pass` is given the time that is left, and answers how long to wait
 * before the next. A pass that fails is tried again, and only the last one's failure fails the run.
 */
export async function throughTheMinute(
  runtime: Runtime,
  context: Pick<Context, "getRemainingTimeInMillis">,
  pass: (budgetMs: number) => Promise<number>,
): Promise<void> {
  const stopAt = runtime.elapsed() + Math.min(RUN_MS, context.getRemainingTimeInMillis() - RESERVE_MS);
  for (;;) {
    const outcome = await pass(stopAt - runtime.elapsed()).catch((error: Error) => error);
    const pauseMs = outcome instanceof Error ? PAUSE_MS.busy : outcome;
    const last = runtime.elapsed() + pauseMs > stopAt;
    if (outcome instanceof Error && last) throw outcome;
    if (outcome instanceof Error) runtime.logger.warn("a pass failed, and is tried again", { error: outcome });
    if (last) return;
    await runtime.sleep(pauseMs);
  }
}
