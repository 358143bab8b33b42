import { type App, Stack, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { readConfig } from "../functions/setup.ts";
import { Croupier } from "./croupier.ts";

/** The stack that `npm run deploy` deploys, from the file that `--context config=FILE` names. */
export function addStack(app: App): Stack {
  const config = readConfig(app.node.tryGetContext("config"));
  const stack = new Stack(app, `croupier-${config.aws.stage}`, {
    description: "Croupier: a casino game server with provable rounds",
  });
  new Croupier(stack, "Croupier", config);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return stack;
}
