import { edge } from "../core/lambda-edge.ts";
import { checkSettings } from "../features/deployment/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { lambdaSystem } from "../lambda-system.ts";

const runtime = lambdaRuntime(lambdaSystem().games);

/** Runs during a deployment, which fails if this throws, before any other function has the new config. */
export const handler = edge<unknown, void>(runtime.logger).handler(() => checkSettings(runtime));
