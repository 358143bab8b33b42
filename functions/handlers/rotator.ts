import { Logger } from "@aws-lambda-powertools/logger";
import type { SecretsManagerRotationEvent } from "aws-lambda";
import { setting } from "../core/environment.ts";
import { takeRotationStep } from "../core/keys/rotation-steps.ts";
import { edge } from "../core/lambda-edge.ts";

export const handler = edge<SecretsManagerRotationEvent, void>(new Logger()).handler((event) =>
  takeRotationStep(event.SecretId === setting("SESSION_SECRET") ? "session" : "sealing", event, Date.now()),
);
