import type { Context } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { settleAll } from "../core/batches.ts";
import { platformNames } from "../core/config/platform-names.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { throughTheMinute } from "../core/minute.ts";
import { workOutbox } from "../features/wallets/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const POLL_MS = 1000;

/** Each platform has a loop of its own, so that a slow one holds up no other. A retired one needs only its alarms. */
export async function handler(_event: unknown, context: Context): Promise<void> {
  const serve = (platform: string): Promise<unknown> =>
    runtime.config.platforms[platform]
      ? throughTheMinute(runtime, context, () => workOutbox(runtime, platform).then(() => POLL_MS))
      : workOutbox(runtime, platform);
  await settleAll(platformNames(runtime.config).map(serve));
}
