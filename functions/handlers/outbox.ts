import type { Context } from "aws-lambda";
import { settleAll } from "../app/batches.ts";
import { platformNames } from "../app/config/platform-names.ts";
import { lambdaRuntime } from "../app/lambda-runtime.ts";
import { throughTheMinute } from "../app/log/minute.ts";
import { workOutbox } from "../app/platforms/worker.ts";

const runtime = lambdaRuntime();
const POLL_MS = 1000;

/** Each platform has a loop of its own, so that a slow one holds up no other. A retired one needs only its alarms. */
export async function handler(_event: unknown, context: Context): Promise<void> {
  const serve = (platform: string): Promise<unknown> =>
    runtime.config.platforms[platform]
      ? throughTheMinute(runtime, context, () => workOutbox(runtime, platform).then(() => POLL_MS))
      : workOutbox(runtime, platform);
  await settleAll(platformNames(runtime.config).map(serve));
}
