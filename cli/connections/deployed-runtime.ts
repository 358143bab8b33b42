import { setting } from "../../functions/core/environment.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { lambdaRuntime } from "../../functions/lambda-runtime.ts";
import { parseDeployedConfig } from "../../functions/setup.ts";
import { Exit, misused } from "../exit.ts";

/** Each is read only on its first use, which could be halfway through a repair. So they are all asked for first. */
const VARIABLES = [
  "EVENTS_TABLE",
  "STATE_TABLE",
  "SEALING_SECRET",
  "SESSION_SECRET",
  "STATE_SECRET",
  "LOG_SECRET",
  "LOG_BUCKET",
  "ARCHIVE_BUCKET",
  "CONFIG_URL",
];

async function deployedConfig(url: string): Promise<string> {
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
  const lacking = VARIABLES.filter((name) => !process.env[name]);
  if (lacking.length > 0) throw misused(`--aws needs ${lacking.join(", ")}, as docs/operating/README.md says.`);
  try {
    const { games, config } = parseDeployedConfig(JSON.parse(await deployedConfig(setting("CONFIG_URL"))));
    return lambdaRuntime(games, config);
  } catch (error) {
    if (error instanceof Exit) throw error;
    throw misused(`Cannot use the config that CONFIG_URL names: ${(error as Error).message}`);
  }
}
