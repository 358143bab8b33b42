import type { Context } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { settleAll } from "../core/batches.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { throughTheMinute } from "../core/minute.ts";
import { deliver, watchWebhooks } from "../features/feed/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const POLL_MS = 5000;

/** Each endpoint has a loop of its own, so that a slow one holds up no other. */
export async function handler(_event: unknown, context: Context): Promise<void> {
  const serve = (name: string): Promise<void> =>
    throughTheMinute(runtime, context, async (budgetMs) =>
      Math.min(POLL_MS, (await deliver(runtime, name, budgetMs)) ?? POLL_MS),
    );
  await settleAll(Object.keys(runtime.config.webhooks).map(serve)).finally(() => watchWebhooks(runtime));
}
