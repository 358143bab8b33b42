import type { SecretsManagerRotationEvent } from "aws-lambda";
import { takeRotationStep } from "../core/keys/rotation-steps.ts";
import { setting } from "../core/lambda-runtime.ts";

export function handler(event: SecretsManagerRotationEvent): Promise<void> {
  return takeRotationStep(event.SecretId === setting("SESSION_SECRET") ? "session" : "sealing", event, Date.now());
}
