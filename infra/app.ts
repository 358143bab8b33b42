import { App } from "aws-cdk-lib";
import { BadConfig } from "../functions/core/config/config.ts";
import { addStack } from "./stack.ts";

try {
  const app = new App();
  addStack(app);
  app.synth();
} catch (error) {
  if (!(error instanceof BadConfig)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
