import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const INSTALLER = fileURLToPath(new URL("../../.ci/install-lambda-tools", import.meta.url));

// This is kept out of the config, which `npm run unused` and editors load too.
export function setup() {
  process.env.LAMBDA_TOOLS = execFileSync(INSTALLER, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}
