import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { parseConfig } from "../../functions/core/config/config.ts";
import { lambdaRuntime, setting } from "../../functions/core/lambda-runtime.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { Exit, misused } from "../exit.ts";

/** A stack from 0.1.0 has the config itself in a variable, and a later one its address. */
async function deployedConfig(): Promise<string> {
  const { CONFIG_URL: url } = process.env;
  if (!url) return setting("CROUPIER_CONFIG");
  const { hostname, pathname } = new URL(url);
  const { s3Bucket } = await import("../../functions/store/s3.ts");
  const content = await s3Bucket(hostname)
    .get(pathname.slice(1))
    .catch((error: Error) => {
      throw misused(`Cannot read the config at ${url}: ${error.message || error.name}`);
    });
  return new TextDecoder().decode(content);
}

/** The runtime of the stack that the environment names. */
export async function deployedRuntime(): Promise<Runtime> {
  try {
    return lambdaRuntime(BUILT_IN_GAMES, parseConfig(JSON.parse(await deployedConfig())));
  } catch (error) {
    if (error instanceof Exit) throw error;
    throw misused(`--aws needs the variables that docs/operations.md lists. ${(error as Error).message}.`);
  }
}
