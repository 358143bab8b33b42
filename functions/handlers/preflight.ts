import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { edge } from "../core/lambda-edge.ts";
import { checkSettings } from "../features/deployment/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);

/** Runs during a deployment, which fails if this throws, before any other function has the new config. */
export const handler = edge<unknown, void>(runtime.logger).handler(() => checkSettings(runtime));
