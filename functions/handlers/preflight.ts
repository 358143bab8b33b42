import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { lambdaRuntime } from "../core/lambda-runtime.ts";
import { checkSettings } from "../features/deployment/index.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);

/** Runs during a deployment, which fails if this throws, before any other function has the new config. */
export const handler = (): Promise<void> => checkSettings(runtime);
