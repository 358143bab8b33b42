import { checkSettings } from "../app/books/settings.ts";
import { lambdaRuntime } from "../app/lambda-runtime.ts";

const runtime = lambdaRuntime();

/** Runs during a deployment, which fails if this throws, before any other function has the new config. */
export const handler = (): Promise<void> => checkSettings(runtime);
