import type { SecretsManagerRotationEvent } from "aws-lambda";
import { setting } from "../lambda-runtime.ts";
import { takeRotationStep } from "./steps.ts";

export function handler(event: SecretsManagerRotationEvent): Promise<void> {
  return takeRotationStep(event.SecretId === setting("SESSION_SECRET") ? "session" : "sealing", event, Date.now());
}
